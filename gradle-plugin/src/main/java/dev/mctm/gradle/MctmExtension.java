package dev.mctm.gradle;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.provider.Provider;

/** The {@code mctm { }} block. It has no defaults: those are the core's business. */
public abstract class MctmExtension {
    /** How much a reduced run may take, such as 25%, 200tests, 10m, 25%time or 95%confidence. */
    public abstract Property<String> getBudget();

    /** How to rank the tests: auto, mctm, ctm, newest, or a published technique such as total-steps or atm. */
    public abstract Property<String> getStrategy();

    /** What the strategies mctm and ctm count, and what hotspots are sorted by. */
    public abstract Property<String> getMetric();

    /** How the strategies mctm and ctm make one score of many. */
    public abstract Property<String> getAggregate();

    // No Long: Gradle 8 would refuse Groovy's 7.
    /** The seed for the strategies that choose at random. */
    public abstract Property<Number> getSeed();

    /** The branch, tag or commit from which the change is measured. */
    public abstract Property<String> getBase();

    /** Fail where mctm cannot plan, rather than run every test. */
    public abstract Property<Boolean> getStrict();

    /** The folder for run records, traces, footprints and caches. Without it, mctm in the .git folder. */
    public abstract Property<String> getStateDir();

    /** Methods or classes to treat as edited too. */
    public abstract ListProperty<String> getAssumeChanged();

    /** Files whose change runs every test of their module, and of the modules that depend on it. */
    public abstract ListProperty<String> getRunAllWhen();

    /** Files that are no part of the change. */
    public abstract ListProperty<String> getIgnoreChanges();

    /** What a plain test run does, with no goal or flag of mctm's. */
    public abstract Property<String> getMode();

    /** Tests that always run, such as *SmokeTest or tag:smoke. */
    public abstract ListProperty<String> getMustRun();

    /** Test classes that run whole and in their own order, or not at all. */
    public abstract ListProperty<String> getKeepWhole();

    /** Whether mctm selects single test methods or whole classes. */
    public abstract Property<String> getGranularity();

    /** Record which methods each test executes, in whichever mode the tests run. */
    public abstract Property<Boolean> getTrace();

    /** Start no test after the first failure. */
    public abstract Property<Boolean> getFailFast();

    /** Leave JaCoCo's coverage gate to a run of every test. */
    public abstract Property<Boolean> getSkipCoverageGates();

    /** Run the tests as if mctm were not there. */
    public abstract Property<Boolean> getSkip();

    /** text or json. Some commands also have csv, html, markdown or testlink. */
    public abstract Property<String> getFormat();

    /** How many methods or runs to list. Without it, text has 25 methods or 10 runs, and JSON has all. */
    public abstract Property<Integer> getTop();

    /** A test, method or class, such as CartTest#addsAnItem or Cart#total. explain also takes a changed file. */
    public abstract Property<String> getName();

    /** Whether to link methods or classes. Without it, methods, or what the oracle links. */
    public abstract Property<String> getLevel();

    /** How to score links. */
    public abstract Property<String> getTechnique();

    /** Weigh a method's score by its class's, or make a class's score from its methods'. */
    public abstract Property<Boolean> getPropagate();

    /** Measure the technique against the true links in this CSV file. */
    public abstract Property<String> getOracle();

    /** Read this commit, and not the working tree. For import, the commit that the reports are from. */
    public abstract Property<String> getCommit();

    /** Order the tests in this file, which is a test manager's CSV or TestLink's XML. */
    public abstract Property<String> getSuite();

    /** Generate and order the tests of this transition model, in TGF, GraphWalker's JSON or GraphML. */
    public abstract Property<String> getModel();

    /** A path through a model ends when it has come back to one state this many times. */
    public abstract Property<Integer> getLoops();

    /** The faults to replay, as one JSON object in each line. */
    public abstract Property<String> getFaults();

    /** The folder that holds a clone of each repository that the faults name. */
    public abstract Property<String> getClones();

    /** This job's part of the selection, such as 2/8. Shards are counted from 1. */
    public abstract Property<String> getShard();

    /** A plan file to follow exactly, in the place of a plan of this run's own. */
    public abstract Property<String> getPlan();

    /** No test is skipped more than this many times in a row. Give a number, or off. */
    public abstract Property<Object> getMaxSkips();

    /** The branch that runs and imports are recorded under, and whose last failures always run. */
    public abstract Property<String> getBranch();

    /** A recorded run: its id, the start of that, or last. */
    public abstract Property<String> getRun();

    /** Write the result to this file, and do not print it. For reduce, it is the reduced test. */
    public abstract Property<String> getOutput();

    /** JUnit XML reports, other machines' state folders, or folders that hold them. */
    public abstract ListProperty<String> getFrom();

    /** How to search for the smallest test. */
    public abstract Property<String> getAlgorithm();

    /** How long calibrate may take, and how long reduce may take for each test. */
    public abstract Property<String> getTimeout();

    /** A branch, tag or commit on whose code the reduced test has to pass, or off. */
    public abstract Property<String> getPassesOn();

    /** Keep the removed statements as comments. */
    public abstract Property<Boolean> getCommentOut();

    /** What is set here, as text. Each getter is the setting of its name. */
    Map<String, List<String>> values() {
        Map<String, List<String>> values = new HashMap<>();
        getters()
                .forEach((name, getter) -> values.put(name, textsOf(call(getter).getOrNull())));
        return values;
    }

    static Map<String, Method> getters() {
        return Stream.of(MctmExtension.class.getDeclaredMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .collect(Collectors.toMap(MctmExtension::settingOf, getter -> getter));
    }

    private static String settingOf(Method getter) {
        String name = getter.getName().substring("get".length());
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private Provider<?> call(Method getter) {
        try {
            return (Provider<?>) getter.invoke(this);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Gradle implements " + getter, e);
        }
    }

    private static List<String> textsOf(Object value) {
        Stream<?> items = value instanceof List ? ((List<?>) value).stream() : Stream.of(value);
        return items.filter(Objects::nonNull).map(Object::toString).collect(Collectors.toList());
    }
}
