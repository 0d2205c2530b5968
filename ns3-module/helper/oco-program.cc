// SPDX-License-Identifier: GPL-2.0-only

#include "oco-program.h"

#include "ns3/oco-error.h"
#include "ns3/simulator.h"

#include <iostream>
#include <ocolearn/algorithm.h>

extern "C" void openblas_set_num_threads(int threads);
extern "C" __attribute__((weak)) int blas_thread_shutdown_(); // not in OpenBLAS's serial build

namespace ns3
{

OcoProgram::OcoProgram(std::vector<std::string> arguments,
                       const std::string& name,
                       const std::string& usage)
    : options("oco-" + name, usage),
      m_name(name),
      m_arguments(std::move(arguments))
{
}

int
OcoProgram::Repeat(const std::string& name, const std::function<Policies(const Policies&)>& run)
{
    // The matrices are small, and idle BLAS threads would spin for longer than most runs take.
    openblas_set_num_threads(1);
    if (blas_thread_shutdown_)
    {
        blas_thread_shutdown_();
    }
    int status = EXIT_SUCCESS;
    try
    {
        for (Policies hindsight = run({}); !hindsight.empty(); hindsight = run(hindsight))
        {
            Simulator::Destroy();
        }
    }
    catch (const std::exception& error)
    {
        std::cerr << "oco-" << name << ": " << error.what() << "\n";
        status = EXIT_FAILURE;
    }
    Simulator::Destroy();
    return status;
}

void
OcoProgram::Parse(OcoRunSettings& settings)
{
    options.Add("policy", "A learner's spec, or a baseline such as oracle", settings.policy);
    options.Add("duration", "Simulated seconds", settings.durationS, 0.001, 1e5);
    options.Add("outDir", "Where series.csv and summary.json go", settings.outDir);
    options.Add("regret", "Measure regret; it changes no other result", settings.regret);
    options.Add("plugin", "A shared object with learners of your own", settings.plugin);
    const OcoRunSettings defaults = settings;
    options.Parse(m_arguments);
    settings.policy = settings.policy.empty() ? defaults.policy : settings.policy;
    settings.outDir = settings.outDir.empty() ? defaults.outDir : settings.outDir;
    if (!settings.plugin.empty())
    {
        OcoCheck(oco_plugin_load(settings.plugin.c_str()));
    }
}

Ptr<UniformRandomVariable>
OcoProgram::MakeRandom()
{
    auto random = CreateObject<UniformRandomVariable>();
    random->SetStream(m_nextStream++);
    return random;
}

void
OcoProgram::AssignStreams(const std::function<int64_t(int64_t)>& assign)
{
    m_nextStream += assign(m_nextStream);
}

const OcoProgram::Policies&
OcoProgram::GetRehearsed() const
{
    return m_rehearsed;
}

void
OcoProgram::RunAgain(Policies hindsight)
{
    m_hindsight = std::move(hindsight);
}

void
OcoProgram::Finish(const OcoRunSettings& settings, OcoResults results) const
{
    results.scenario = m_name;
    results.policy = settings.policy;
    results.config = options.GetValues();
    for (size_t i = 0; i < m_rehearsed.size(); i++)
    {
        results.config.emplace_back("hindsight" + std::to_string(i), m_rehearsed[i]);
    }
    results.Write(settings.outDir);
    for (const auto& [name, value] : results.metrics)
    {
        std::visit([&label = name](auto number) { std::cout << label << " " << number << "\n"; },
                   value);
    }
}

} // namespace ns3
