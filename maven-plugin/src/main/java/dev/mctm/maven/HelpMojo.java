package dev.mctm.maven;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Describes every goal and setting. With -Dgoal=plan, it describes that goal and its settings alone. */
@Mojo(name = "help", requiresProject = false, aggregator = true, threadSafe = true)
public final class HelpMojo extends AbstractMojo {
    /** The one goal to describe. */
    @Parameter(property = "goal")
    private String goal;

    @Parameter(defaultValue = "${plugin}", readonly = true)
    private PluginDescriptor plugin;

    @Override
    public void execute() throws MojoFailureException {
        // As the views do, so that --quiet leaves it.
        System.out.print(describe(plugin, goal));
    }

    /** Not the help that Maven can generate, which would repeat each setting for each goal. */
    static String describe(PluginDescriptor plugin, String only) throws MojoFailureException {
        List<MojoDescriptor> goals = plugin.getMojos().stream()
                .filter(it -> !it.getGoal().equals(InternalTestMojo.GOAL))
                .filter(it -> only == null || only.isEmpty() || only.equals(it.getGoal()))
                .collect(Collectors.toList());
        if (goals.isEmpty()) {
            throw new MojoFailureException("mctm has no goal '" + only + "'. Run mvn mctm:help to see them all.");
        }
        StringBuilder text = new StringBuilder("Goals:\n");
        Map<String, String> settings = new TreeMap<>();
        for (MojoDescriptor each : goals) {
            text.append(entry("mctm:" + each.getGoal(), each.getDescription()));
            each.getParameters().stream()
                    .filter(it -> it.isEditable() && it.getExpression() != null)
                    .forEach(it -> settings.put(it.getExpression().replaceAll("[${}]", ""), it.getDescription()));
        }
        text.append("\nSettings. In the plugin's <configuration>, -Dmctm.budget is <budget>:\n");
        settings.forEach((property, description) -> text.append(entry("-D" + property, description)));
        return text.toString();
    }

    private static String entry(String name, String description) {
        return "  " + name + "\n      " + description.trim().replaceAll("\\s+", " ") + "\n";
    }
}
