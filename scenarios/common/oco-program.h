// SPDX-License-Identifier: GPL-2.0-only

#ifndef OCO_PROGRAM_H
#define OCO_PROGRAM_H

#include "oco-options.h"
#include "oco-recorder.h"

#include "ns3/random-variable-stream.h"

namespace ns3
{

/// The options that every program has. A program sets its own defaults before it parses.
struct OcoRunSettings
{
    std::string policy;       ///< A learner's spec, or a baseline.
    double durationS{5};      ///< Of simulated time.
    std::string outDir{"."};  ///< The folder for the results.
    bool regret{true};        ///< Whether to measure regret.
    std::string plugin;       ///< A shared library with more learners, if any.
    bool trial{false};        ///< Whether to simulate only 1 ms, to check the options.
    bool saveLearners{false}; ///< Whether to write checkpoints in `outDir` at the end.
    std::string warmStart;    ///< The folder of checkpoints to start from, if any.

    /// @return Whether the policy has this lower-case name, with any options.
    bool PolicyIs(std::string_view name) const;

    /// @return The time to simulate: the duration, or a millisecond in a trial.
    double GetSimulatedS() const
    {
        return trial ? 0.001 : durationS;
    }
};

/// What every scenario program shares: its command line, its random streams and its results.
class OcoProgram
{
  public:
    /// The body of a program's main function. It calls `describe`, which adds options, parses them,
    /// builds the network and runs it; after RunAgain, it calls it again. An exception ends the
    /// program with a message and no results.
    /// @return The exit status: 0, or 1 after an exception.
    template <typename Program>
    static int Main(int argc,
                    char** argv,
                    const std::string& name,
                    const std::string& usage,
                    void (*describe)(Program&))
    {
        return Repeat(name, [&](const Policies& rehearsed) {
            Program program({argv, argv + argc}, name, usage);
            program.m_rehearsed = rehearsed;
            describe(program);
            return program.m_hindsight;
        });
    }

    /// A spec for each policy that the run installs.
    using Policies = std::vector<std::string>;

    /// Main calls this. The program is known as `oco-NAME`, and `usage` heads its help.
    OcoProgram(std::vector<std::string> arguments,
               const std::string& name,
               const std::string& usage);

    /// Adds the common options, and reads the command line into `settings`. Call after adding the
    /// program's own options. Throws OcoError if a value is not valid.
    void Parse(OcoRunSettings& settings);

    /// @return A variable on the next stream, for parts of the realisation such as positions and
    /// activity. It is the same under every policy, if the order of calls is.
    Ptr<UniformRandomVariable> MakeRandom();

    /// Gives the next streams to `assign`, which takes the first and returns how many it used.
    void AssignStreams(const std::function<int64_t(int64_t)>& assign);

    /// Applies `--warmStart` and `--saveLearners` to an OcoAgent or an OcoLearnerController, whose
    /// checkpoint is `learner-NUMBER.oco`. A null learner is ignored.
    template <typename Learner>
    void AddLearner(const OcoRunSettings& settings, size_t number, Ptr<Learner> learner)
    {
        if (!learner || !m_rehearsed.empty())
        {
            return;
        }
        const std::string file = "learner-" + std::to_string(number) + ".oco";
        if (!settings.warmStart.empty())
        {
            learner->WarmStart(std::filesystem::path(settings.warmStart) / file);
        }
        m_saves[number] = [learner, path = std::filesystem::path(settings.outDir) / file] {
            learner->Save(path);
        };
    }

    /// @return The policies that the last pass gave to RunAgain; empty in the first pass.
    const Policies& GetRehearsed() const;

    /// Call in place of Finish, to have Main run the same realisation again with these policies.
    void RunAgain(Policies hindsight);

    /// Adds a sentence that a reader of this run's numbers must know to the results. An empty or
    /// repeated one is ignored.
    void Note(const std::string& sentence);

    /// Writes the results and any checkpoints, and prints the metrics, the notes and the options
    /// that had no effect.
    void Finish(const OcoRunSettings& settings, OcoResults results);

    OcoOptions options;   ///< The command line.
    OcoRecorder recorder; ///< Takes the program's own columns, metrics and meters.

  protected:
    std::string m_name; ///< Without "oco-".

  private:
    static int Repeat(const std::string& name, const std::function<Policies(const Policies&)>& run);

    std::vector<std::string> m_arguments;
    int64_t m_nextStream{0};
    Policies m_rehearsed;
    Policies m_hindsight;
    std::vector<std::string> m_notes;
    std::map<size_t, std::function<void()>> m_saves;
};

} // namespace ns3

#endif // OCO_PROGRAM_H
