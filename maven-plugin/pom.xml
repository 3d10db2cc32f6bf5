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

  <artifactId>mctm-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>mctm Maven plugin</name>
  <description>Runs the tests most likely to fail first, or only those, inside a budget.</description>

  <prerequisites>
    <maven>3.6.3</maven>
  </prerequisites>

  <properties>
    <maven.api.version>3.8.7</maven.api.version>
    <plugin.tools.version>3.15.2</plugin.tools.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mctm</groupId>
      <artifactId>mctm-jni-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The files of these two go to the test JVM. -->
      <groupId>dev.mctm</groupId>
      <artifactId>mctm-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.mctm</groupId>
      <artifactId>mctm-agent</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>4.0.3</version>
    </dependency>
    <dependency>
      <!-- Xpp3Dom, which Maven supplies. -->
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-xml</artifactId>
      <version>3.0.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.api.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>${plugin.tools.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>${plugin.tools.version}</version>
        <configuration>
          <goalPrefix>mctm</goalPrefix>
          <requiredJavaVersion>1.8</requiredJavaVersion>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
