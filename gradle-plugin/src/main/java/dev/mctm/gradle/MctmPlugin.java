package dev.mctm.gradle;

import dev.mctm.bridge.CheckedSettings;
import java.util.List;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.initialization.Settings;
import org.gradle.api.invocation.Gradle;
import org.gradle.api.logging.Logging;
import org.gradle.api.plugins.PluginAware;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.testing.Test;

/** The plugin {@code dev.mctm}. Applied to the settings or to a project, it covers every project below. */
public final class MctmPlugin implements Plugin<PluginAware> {
    static final String NAME = "mctm";

    @Override
    public void apply(PluginAware target) {
        if (target instanceof Project) {
            applyTo((Project) target);
            return;
        }
        Gradle build = target instanceof Settings ? ((Settings) target).getGradle() : (Gradle) target;
        // Under configure-on-demand, Gradle reads the command line before a project could take the flags off it.
        Flags.take(BuildTree.outermost(build));
        build.rootProject(root -> root.getPluginManager().apply(MctmPlugin.class));
    }

    private static void applyTo(Project project) {
        if (project.getExtensions().findByName(NAME) != null) {
            // Another class loader's copy of the plugin has been first.
            return;
        }
        CommandLine commandLine = CommandLine.of(project);
        ProjectRegistry projects = new ProjectRegistry(BuildTree.buildOf(project));
        projects.add(project, project.getExtensions().create(NAME, MctmExtension.class), commandLine.ofEveryBuild());
        CoreFactory cores = new CoreFactory(project, commandLine);
        ViewTasks.register(project, cores);
        TestTasks.configure(project, cores);
        TaskHelp.addIfAsked(project);
        TaskGraph graph = new TaskGraph(project);
        graph.follow(project, scheduled -> {
            CoverageGates.defer(scheduled, graph);
            if (cores.settings().mayChooseAMode()) {
                warnOfProjectsWithoutPlugin(scheduled, project, cores.checkedSettings(project));
            }
        });
        applyBelow(project, projects);
    }

    private static void applyBelow(Project project, ProjectRegistry projects) {
        if (!BuildTree.isolatesProjects(project)) {
            // At once, so that this project's script can configure them.
            project.getChildProjects()
                    .values()
                    .forEach(child -> child.getPluginManager().apply(MctmPlugin.class));
        } else if (!project.getChildProjects().isEmpty()
                && (project.getParent() == null
                        || !projects.has(project.getParent().getPath()))) {
            String prefix = project.getParent() == null ? ":" : project.getPath() + ":";
            BuildTree.buildOf(project).beforeProject(any -> {
                if (any.getPath().startsWith(prefix)) {
                    any.getPluginManager().apply(MctmPlugin.class);
                }
            });
        }
    }

    private static void warnOfProjectsWithoutPlugin(
            List<Task> scheduled, Project withPlugin, Provider<CheckedSettings> settings) {
        for (Task task : scheduled) {
            Project project = task.getProject();
            if (task instanceof Test && project.getExtensions().findByName(NAME) == null) {
                String build = project.getRootDir().equals(withPlugin.getRootDir())
                        ? ""
                        : " of the build in " + project.getRootDir();
                String warning = "mctm: " + task.getPath()
                        + " ran every test, in its usual order. Apply dev.mctm to the root project" + build + ".";
                // Not now: the project may turn out to have no tests.
                ((Test) task).addTestListener(new AfterTestsListener(() -> {
                    if (settings.get().coversBuild()) {
                        Logging.getLogger(MctmPlugin.class).warn(warning);
                    }
                }));
            }
        }
    }
}
