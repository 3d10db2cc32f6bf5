package dev.mctm.maven;

import dev.mctm.bridge.MctmException;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.lifecycle.LifecycleExecutor;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/**
 * The settings that every goal takes. They are declared for Maven's help and for editors; {@link PomSettings} reads
 * them. They stay text, and have no defaults here: both are the core's business.
 */
public abstract class MctmMojo extends AbstractMojo {
    /** How much a reduced run may take, such as 25%, 200tests, 10m, 25%time or 95%confidence. */
    @Parameter(property = "mctm.budget")
    private String budget;

    /** How to rank the tests: auto, mctm, ctm, newest, or a published technique such as total-steps or atm. */
    @Parameter(property = "mctm.strategy")
    private String strategy;

    /** What the strategies mctm and ctm count, and what hotspots are sorted by. */
    @Parameter(property = "mctm.metric")
    private String metric;

    /** How the strategies mctm and ctm make one score of many. */
    @Parameter(property = "mctm.aggregate")
    private String aggregate;

    /** The seed for the strategies that choose at random. */
    @Parameter(property = "mctm.seed")
    private String seed;

    /** The branch, tag or commit from which the change is measured. */
    @Parameter(property = "mctm.base")
    private String base;

    /** Fail where mctm cannot plan, rather than run every test. */
    @Parameter(property = "mctm.strict")
    private String strict;

    /** The folder for run records, traces, footprints and caches. Without it, mctm in the .git folder. */
    @Parameter(property = "mctm.stateDir")
    private String stateDir;

    /** Methods or classes to treat as edited too. */
    @Parameter(property = "mctm.assumeChanged")
    private List<String> assumeChanged;

    /** Files whose change runs every test of their module, and of the modules that depend on it. */
    @Parameter(property = "mctm.runAllWhen")
    private List<String> runAllWhen;

    /** Files that are no part of the change. */
    @Parameter(property = "mctm.ignoreChanges")
    private List<String> ignoreChanges;

    /** What a plain test run does, with no goal or flag of mctm's. */
    @Parameter(property = "mctm.mode")
    private String mode;

    /** Tests that always run, such as *SmokeTest or tag:smoke. */
    @Parameter(property = "mctm.mustRun")
    private List<String> mustRun;

    /** Test classes that run whole and in their own order, or not at all. */
    @Parameter(property = "mctm.keepWhole")
    private List<String> keepWhole;

    /** Whether mctm selects single test methods or whole classes. */
    @Parameter(property = "mctm.granularity")
    private String granularity;

    /** This job's part of the selection, such as 2/8. Shards are counted from 1. */
    @Parameter(property = "mctm.shard")
    private String shard;

    /** A plan file to follow exactly, in the place of a plan of this run's own. */
    @Parameter(property = "mctm.plan")
    private String plan;

    /** No test is skipped more than this many times in a row. Give a number, or off. */
    @Parameter(property = "mctm.maxSkips")
    private String maxSkips;

    /** The branch that runs and imports are recorded under, and whose last failures always run. */
    @Parameter(property = "mctm.branch")
    private String branch;

    /** Record which methods each test executes, in whichever mode the tests run. */
    @Parameter(property = "mctm.trace")
    private String trace;

    /** Start no test after the first failure. */
    @Parameter(property = "mctm.failFast")
    private String failFast;

    /** Leave JaCoCo's coverage gate to a run of every test. */
    @Parameter(property = "mctm.skipCoverageGates")
    private String skipCoverageGates;

    /** Run the tests as if mctm were not there. */
    @Parameter(property = "mctm.skip")
    private String skip;

    @Parameter(defaultValue = "${session}", readonly = true)
    MavenSession session;

    @Parameter(defaultValue = "${project}", readonly = true)
    MavenProject project;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true)
    MojoExecution execution;

    @Inject
    LifecycleExecutor lifecycle;

    @Override
    public final void execute() throws MojoFailureException {
        try {
            run();
        } catch (MctmException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }

    abstract void run() throws MojoFailureException;
}
