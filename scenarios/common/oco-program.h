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
    std::string policy;
    double durationS{5};
    std::string outDir{"."};
    bool regret{true};
    std::string plugin;
    bool trial{false};
    bool saveLearners{false};
    std::string warmStart;

    /// Whether the policy has this name, in any letter case and with any options.
    bool PolicyIs(std::string_view name) const;

    /// How much of the duration is simulated.
    double GetSimulatedS() const
    {
        return trial ? 0.001 : durationS;
    }
};

/// What every scenario program shares: its command line, its random streams and its results.
class OcoProgram
{
  public:
    /// The program's main function. A mistake ends it with a message, status 1 and no results.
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

    using Policies = std::vector<std::string>;

    OcoProgram(std::vector<std::string> arguments,
               const std::string& name,
               const std::string& usage);

    /// Adds the common options, and reads the command line.
    void Parse(OcoRunSettings& settings);

    /// A variable for the world, such as places and activity, that no policy can disturb.
    Ptr<UniformRandomVariable> MakeRandom();

    /// Takes the next streams, for something whose AssignStreams returns how many it used.
    void AssignStreams(const std::function<int64_t(int64_t)>& assign);

    /// Has --warmStart and --saveLearners cover a learner: an OcoAgent, or an OcoLearnerController.
    /// Its checkpoint is learner-`number`.oco.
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

    /// What an earlier run of this world found best, for each learner; empty in the first run.
    const Policies& GetRehearsed() const;

    /// Has the world run again with these, in place of any results.
    void RunAgain(Policies hindsight);

    /// A sentence that a reader of this run's numbers must know. It goes with the results, once.
    /// An empty one says nothing.
    void Note(const std::string& sentence);

    /// Writes the results and any checkpoints, and prints the metrics, the notes and the options
    /// that had no effect.
    void Finish(const OcoRunSettings& settings, OcoResults results);

    OcoOptions options;   ///< The command line.
    OcoRecorder recorder; ///< Takes the program's own columns, metrics and meters.

  protected:
    std::string m_name;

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
