package dev.mctm.gradle;

import dev.mctm.bridge.Command;
import dev.mctm.bridge.DeclaredSetting;
import dev.mctm.bridge.Mode;
import dev.mctm.bridge.Settings;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.tasks.testing.Test;

/** Adds the settings to what {@code gradle help --task} shows. Any other build keeps the short descriptions. */
final class TaskHelp {
    private static final String LINE = "\n     ";

    private static final String FLAGS = String.join(
            LINE + "  ",
            "mctm's flags:",
            "--minimize     Runs the budget's worth of tests, best first.",
            "--budget 25%   The same, with this budget.",
            "--affected     Runs the tests that the change can affect, and no others.",
            "--prioritize   Runs every test, best first.",
            "--observe      Runs every test in its usual order, and records what a budget would have caught.",
            "--remaining    Runs the tests that the last reduced run left out.",
            "--trace        Runs every test, and records what each one executes.",
            "--shard 2/8    Runs this job's part of the selection.",
            "--plan FILE    Follows a plan file.");

    private TaskHelp() {}

    static void addIfAsked(Project project) {
        boolean isAsked = BuildTree.outermost(BuildTree.buildOf(project)).getStartParameter().getTaskRequests().stream()
                .flatMap(request -> request.getArgs().stream())
                .anyMatch(word -> word.equals("--task") || word.startsWith("--task="));
        if (isAsked && !project.getState().getExecuted()) {
            // Late, so that it comes after whatever else describes a test task.
            project.afterEvaluate(TaskHelp::add);
        }
    }

    private static void add(Project project) {
        project.getTasks().withType(ViewTask.class).configureEach(task -> describe(task, "", task.view));
        project.getTasks()
                .withType(Test.class)
                .configureEach(task -> describe(task, "\n" + LINE + FLAGS, Mode.values()));
    }

    private static void describe(Task task, String flags, Command... commands) {
        StringBuilder text = new StringBuilder(Objects.toString(task.getDescription(), "") + flags);
        text.append("\n" + LINE + "mctm's settings. In the mctm block, -Pmctm.budget is budget:");
        List<DeclaredSetting> settings = DeclaredSetting.all(task.getTemporaryDir());
        for (DeclaredSetting setting : settings) {
            if (Stream.of(commands).anyMatch(command -> setting.commands().contains(command.word()))) {
                text.append(LINE + "  -P" + Settings.PREFIX + setting.name() + LINE + "      " + setting.doc());
            }
        }
        task.setDescription(text.toString());
    }
}
