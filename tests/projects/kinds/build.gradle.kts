// Every kind of test, under JaCoCo, with test settings that mctm must keep.
plugins {
    java
    jacoco
    id("dev.mctm") version "@version@"
}

repositories {
    mavenCentral()
}

dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
    testImplementation("org.junit.vintage:junit-vintage-engine:5.14.5")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

jacoco {
    toolVersion = "0.8.14"
}

tasks.test {
    useJUnitPlatform { excludeTags("slow") }
    exclude("**/Manual*")
    jvmArgs("-Dkinds.flag=kept")
    systemProperty("kinds.property", "kept")
    classpath += files("extra")
    testLogging.events("started")
    extensions.getByType<JacocoTaskExtension>().setDestinationFile(file("build/coverage.exec"))
}

mctm {
    budget = "3tests"
    strict = true
    seed = 7
    assumeChanged = listOf("kinds.Words#repeat(String,int)")
}
