<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.mctm</groupId>
    <artifactId>mctm-parent</artifactId>
    <version>${revision}</version>
  </parent>

  <artifactId>mctm-jni-bridge</artifactId>
  <name>mctm JNI bridge</name>
  <description>The native core, and the typed requests and replies that both plugins exchange with it.</description>

  <properties>
    <!-- Holds a folder for each platform, named as Rust names its targets. `make native` fills this machine's. -->
    <natives>${project.basedir}/../build/natives</natives>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <!-- Shaded into the jar. -->
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>${natives}</directory>
        <targetPath>dev/mctm/bridge</targetPath>
        <includes>
          <include>*/libmctm_jni.so</include>
          <include>*/libmctm_jni.dylib</include>
          <include>*/mctm_jni.dll</include>
        </includes>
      </resource>
      <resource>
        <directory>${natives}</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>THIRD-PARTY.txt</include>
        </includes>
      </resource>
      <resource>
        <directory>..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Else a second build shades the shaded jar. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <artifactSet>
                <includes>
                  <include>com.google.code.gson:gson</include>
                </includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>com.google.code.gson:gson</artifact>
                  <includes>
                    <include>com/**</include>
                  </includes>
                </filter>
              </filters>
              <!-- Gradle puts all plugins of a build script on one class path. -->
              <relocations>
                <relocation>
                  <pattern>com.google.gson</pattern>
                  <shadedPattern>dev.mctm.bridge.gson</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
