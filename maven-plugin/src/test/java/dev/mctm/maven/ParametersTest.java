package dev.mctm.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.mctm.bridge.DeclaredSetting;
import dev.mctm.bridge.Mode;
import dev.mctm.bridge.View;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptorBuilder;
import org.codehaus.plexus.configuration.PlexusConfigurationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What Maven's help and editors show of the goals agrees with the core's table of settings. */
class ParametersTest {
    /** Only {@code evaluate} takes several strategies, and both of these have always been text with commas. */
    private static final List<String> LISTS_AS_TEXT = List.of("strategy", "keep");

    private static PluginDescriptor plugin;
    private static Map<String, DeclaredSetting> table;

    @BeforeAll
    static void read(@TempDir File dir) throws IOException, PlexusConfigurationException {
        try (Reader descriptor = Files.newBufferedReader(Path.of("build/classes/META-INF/maven/plugin.xml"))) {
            plugin = new PluginDescriptorBuilder().build(descriptor);
        }
        table = DeclaredSetting.all(dir).stream().collect(Collectors.toMap(DeclaredSetting::name, it -> it));
    }

    @Test
    void eachCommandIsAGoalWithAParameterForEachSettingThatItHonours() {
        Stream.concat(Stream.of(Mode.values()), Stream.of(View.values())).forEach(command -> {
            Stream<String> honoured = table.values().stream()
                    .filter(setting -> setting.commands().contains(command.word()))
                    .map(DeclaredSetting::name);
            assertThat(settingsOf(plugin.getMojo(command.word())).map(Parameter::getName))
                    .as(command.word())
                    .containsAll(honoured.toList());
        });
    }

    @Test
    void eachParameterHasTheNameTypeAndDocOfItsSetting() {
        List<Parameter> parameters =
                plugin.getMojos().stream().flatMap(ParametersTest::settingsOf).toList();
        assertThat(parameters).hasSizeGreaterThan(table.size());
        for (Parameter parameter : parameters) {
            String name = parameter.getName();
            DeclaredSetting setting = table.computeIfAbsent(name, it -> fail("The table lacks " + it));
            boolean isList = setting.isList() && !LISTS_AS_TEXT.contains(name);
            assertThat(parameter.getType()).as(name).isEqualTo((isList ? List.class : String.class).getName());
            assertThat(parameter.getExpression()).isEqualTo("${mctm." + name + "}");
            assertThat(parameter.getDescription()).isEqualToNormalizingWhitespace(setting.doc());
        }
    }

    @Test
    void theHelpHasEveryGoalAndSettingOrThoseOfOneGoal() throws MojoFailureException {
        String help = HelpMojo.describe(plugin, null);
        Stream.concat(Stream.of(Mode.values()), Stream.of(View.values()))
                .forEach(command -> assertThat(help).containsPattern("mctm:" + command.word() + "\n +[A-Z]"));
        table.forEach(
                (name, setting) -> assertThat(help).containsOnlyOnce("-Dmctm." + name + "\n      " + setting.doc()));
        assertThat(help).doesNotContain("internal");
        assertThat(HelpMojo.describe(plugin, "hotspots"))
                .contains("mctm.top")
                .doesNotContain("mctm:plan", "mctm.suite");
        assertThatThrownBy(() -> HelpMojo.describe(plugin, "pan")).hasMessageContaining("no goal 'pan'");
    }

    /** {@code test} is Surefire's name for what {@code reduce} shrinks, and {@code goal} is for the help. */
    private static Stream<Parameter> settingsOf(MojoDescriptor goal) {
        return goal.getParameters().stream()
                .filter(parameter ->
                        parameter.isEditable() && !List.of("test", "goal").contains(parameter.getName()));
    }
}
