package dev.mctm.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeLibraryTest {
    private static final String LIBRARY = System.mapLibraryName("mctm_jni");

    @TempDir
    Path temp;

    @Test
    void theCopiesThatEarlierBuildsCouldNotRemoveGoAndNothingElse() throws IOException {
        Path old = file("mctm-library-1", LIBRARY, 600);
        Path young = file("mctm-library-2", LIBRARY, 0);
        Path foreign = file("mctm-library-3", "notes.txt", 600);
        Path elsewhere = file("other", LIBRARY, 600);

        NativeLibrary.removeOldCopies(temp);

        assertThat(old.getParent()).doesNotExist();
        assertThat(new Path[] {young, foreign, elsewhere}).allMatch(Files::exists);
    }

    private Path file(String folder, String name, int ageInSeconds) throws IOException {
        Path file = Files.createFile(Files.createDirectory(temp.resolve(folder)).resolve(name));
        Files.setLastModifiedTime(file.getParent(), FileTime.from(Instant.now().minusSeconds(ageInSeconds)));
        return file;
    }
}
