// SPDX-License-Identifier: GPL-2.0-only

#include "oco-program.h"

#include "ns3/oco-error.h"
#include "ns3/oco-policy.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <ocolearn/algorithm.h>

extern "C" void openblas_set_num_threads(int threads);
extern "C" __attribute__((weak)) int blas_thread_shutdown_(); // not in OpenBLAS's serial build

namespace ns3
{

bool
OcoRunSettings::PolicyIs(std::string_view name) const
{
    return OcoGetPolicyName(policy) == name;
}

OcoProgram::OcoProgram(std::vector<std::string> arguments,
                       const std::string& name,
                       const std::string& usage)
    : options("oco-" + name,
              usage + "\n\n`ocolearn learners` lists the learners, and --RngRun=N picks the random "
                      "realisation."),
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

/// Returns whether the policy is one of the plugin's learners.
static bool
LoadPlugin(const OcoRunSettings& settings)
{
    // A second pass over the realisation loads it again, and adds nothing.
    static const size_t builtIn = [] {
        size_t count = 0;
        while (oco_algorithm_at(count))
        {
            count++;
        }
        return count;
    }();
    OcoCheck(oco_plugin_load(settings.plugin.c_str()));
    for (size_t i = builtIn; const oco_algorithm* algorithm = oco_algorithm_at(i); i++)
    {
        if (settings.PolicyIs(algorithm->name))
        {
            return true;
        }
    }
    return false;
}

void
OcoProgram::Parse(OcoRunSettings& settings)
{
    options.Add("policy",
                "A baseline's name or a learner's spec, which is its name with any options, such "
                "as thompson:discount=0.999",
                settings.policy);
    options.Add("duration", "The simulated time, in seconds", settings.durationS, 0.001, 1e5);
    options.Add("outDir",
                "The folder in which to write series.csv and summary.json",
                settings.outDir);
    options.Add("regret",
                "Measure the policy's regret; this changes no other result",
                settings.regret);
    options.Add("plugin", "A shared library with learners of your own", settings.plugin);
    options.Add("trial",
                "Check the options, by setting the run up and simulating only one millisecond",
                settings.trial);
    options.Add("saveLearners",
                "At the end of the run, save each learner's state as a checkpoint in outDir",
                settings.saveLearners);
    options.Add("warmStart",
                "Start each learner from its checkpoint in this folder, the outDir of a run with "
                "saveLearners",
                settings.warmStart);
    // A run's config also has what its first pass found, which this run finds again.
    const auto isFinding = [](const std::string& text) { return text.starts_with("--hindsight"); };
    std::erase_if(m_arguments, isFinding);
    const OcoRunSettings defaults = settings;
    options.Parse(m_arguments);
    settings.policy = settings.policy.empty() ? defaults.policy : settings.policy;
    settings.outDir = settings.outDir.empty() ? defaults.outDir : settings.outDir;
    if (!settings.plugin.empty())
    {
        options.Unused({"plugin"}, "the policy is not one of its learners", !LoadPlugin(settings));
    }
}

void
OcoProgram::Note(const std::string& sentence)
{
    if (!sentence.empty() && std::find(m_notes.begin(), m_notes.end(), sentence) == m_notes.end())
    {
        m_notes.push_back(sentence);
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
OcoProgram::Finish(const OcoRunSettings& settings, OcoResults results)
{
    options.Unused({"saveLearners", "warmStart"},
                   "the policy is a baseline, not a learner",
                   m_saves.empty());
    for (const auto& [number, save] : m_saves)
    {
        if (settings.saveLearners)
        {
            save();
        }
    }
    results.scenario = m_name;
    results.policy = settings.policy;
    results.config = options.GetValues();
    for (size_t i = 0; i < m_rehearsed.size(); i++)
    {
        results.config.emplace_back("hindsight" + std::to_string(i), m_rehearsed[i]);
    }
    results.unused = options.GetUnused();
    results.notes = m_notes;
    if (settings.trial)
    {
        results.notes.emplace_back("This is a trial: only a millisecond was simulated.");
    }
    results.Write(settings.outDir);
    for (const auto& [name, value] : results.metrics)
    {
        std::cout << name << " ";
        std::visit(
            [](auto number) { std::isfinite(number) ? std::cout << number : std::cout << "null"; },
            value);
        std::cout << "\n";
    }
    for (const auto& [name, why] : results.unused)
    {
        std::cerr << "oco-" << m_name << ": --" << name << " had no effect: " << why << "\n";
    }
    for (const std::string& note : results.notes)
    {
        std::cerr << "oco-" << m_name << ": " << note << "\n";
    }
}

} // namespace ns3
