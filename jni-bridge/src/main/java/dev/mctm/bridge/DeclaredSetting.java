package dev.mctm.bridge;

import com.google.gson.Gson;
import java.io.File;
import java.util.Arrays;
import java.util.List;

/** A row of the core's table of settings. Gradle's help shows these, and the plugins' tests hold their parameters against them. */
public final class DeclaredSetting {
    private String name;
    private String type;
    private String doc;
    private List<String> commands;

    private DeclaredSetting() {}

    /** The library is copied to {@code spareDir} if the temporary directory does not do. */
    public static List<DeclaredSetting> all(File spareDir) {
        NativeLibrary.load(spareDir.toPath());
        ModuleDirs dirs = new ModuleDirs(spareDir, spareDir, spareDir);
        String reply = Core.send(new Request(Call.SETTINGS, BuildTool.MAVEN, dirs, new Settings()), Console.SILENT);
        Gson json = new Gson();
        return Arrays.asList(json.fromJson(json.fromJson(reply, Reply.class).output, DeclaredSetting[].class));
    }

    public String name() {
        return name;
    }

    public boolean isSwitch() {
        return type.equals("switch");
    }

    public boolean isList() {
        return type.equals("list") || type.equals("paths");
    }

    /** One or two sentences of plain text. */
    public String doc() {
        return doc;
    }

    /** The words of the modes and views that honour it. */
    public List<String> commands() {
        return commands;
    }
}
