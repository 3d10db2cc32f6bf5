package dev.mctm.bridge;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Loads the core from this jar. A JVM lets only one class loader have a library's file, and a daemon has many, so
 * each loads a copy of its own.
 */
final class NativeLibrary {
    private static final String FILE_NAME = System.mapLibraryName("mctm_jni");
    private static final String FOLDER_PREFIX = "mctm-library-";

    private static boolean loaded;

    private NativeLibrary() {}

    static synchronized boolean isLoaded() {
        return loaded;
    }

    /** Copies to {@code spareDir} if the temporary directory does not do: it may be mounted {@code noexec}. */
    static synchronized void load(Path spareDir) {
        if (loaded) {
            return;
        }
        String platform = Platform.current();
        // On Windows, `make install` builds with Microsoft's compiler.
        URL library = Stream.of(platform, platform.replace("windows-gnu", "windows-msvc"))
                .map(folder -> NativeLibrary.class.getResource(folder + "/" + FILE_NAME))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new MctmException("this build of mctm has no native library for " + platform
                        + ". Build one on this platform with `make install` in mctm's sources"));
        Throwable failure = null;
        for (Path dir : new Path[] {Paths.get(System.getProperty("java.io.tmpdir")), spareDir}) {
            try {
                loadCopy(library, dir);
                loaded = true;
                return;
            } catch (IOException | UnsatisfiedLinkError | RuntimeException e) {
                // A JVM that denies native access throws IllegalCallerException, which Java 8 cannot name.
                failure = e;
            }
        }
        throw new MctmException("the native library did not load (" + failure
                + "). Start the build's JVM with --enable-native-access=ALL-UNNAMED if it forbids native code,"
                + " or build mctm on this machine with `make install`");
    }

    private static void loadCopy(URL library, Path dir) throws IOException {
        // Only its owner can write there, so nobody can swap the file before it is loaded.
        Path privateDir = Files.createTempDirectory(Files.createDirectories(dir), FOLDER_PREFIX);
        Path copy = privateDir.resolve(FILE_NAME).toAbsolutePath();
        try (InputStream bytes = library.openStream()) {
            Files.copy(bytes, copy);
            System.load(copy.toString());
        } finally {
            // Windows refuses while the library is loaded, so there each build removes what earlier ones have left.
            if (!remove(privateDir)) {
                removeOldCopies(dir);
            }
        }
    }

    /** A young one may be about to be loaded. One that is loaded cannot be removed. */
    static void removeOldCopies(Path dir) {
        long newest = System.currentTimeMillis() - TimeUnit.MINUTES.toMillis(1);
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(dir, FOLDER_PREFIX + "*")) {
            for (Path folder : folders) {
                if (!Files.isSymbolicLink(folder) && folder.toFile().lastModified() < newest) {
                    remove(folder);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // The next build tries again.
        }
    }

    private static boolean remove(Path folder) {
        folder.resolve(FILE_NAME).toFile().delete();
        return folder.toFile().delete();
    }
}
