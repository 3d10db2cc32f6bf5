# Needs Rust, a JDK (17 or later), Maven and git. `install` and `test` also need Gradle 8 or 9: they use the one on
# PATH, or else install one under .tools/ with micromamba. GRADLE and MVN take the full paths of others.

MVN ?= mvn
# Cargo's, for the library in the plugins.
PROFILE ?= release
# FEATURES=ltm builds and tests the mctm command with that strategy. Its test needs Python, to download a model.
features := $(if $(FEATURES),--features mctm/$(FEATURES))
GRADLE ?= $(shell command -v gradle)
ifeq ($(GRADLE),)
gradle_tool := .tools/gradle-9.3.1
GRADLE := $(CURDIR)/$(gradle_tool)/bin/gradle
endif

# The oldest and the newest JDK for `test`. JDK8 and JDK25 take the homes of others.
jdk_tools := $(if $(JDK8),,.tools/openjdk-8.0.472) $(if $(JDK25),,.tools/openjdk-25.0.1)
JDK8 ?= $(CURDIR)/.tools/openjdk-8.0.472
JDK25 ?= $(CURDIR)/.tools/openjdk-25.0.1/lib/jvm

maven := "$(MVN)" --batch-mode --no-transfer-progress
gradle := "$(GRADLE)" --no-daemon --quiet --project-dir gradle-plugin

built := $(abspath $(or $(CARGO_TARGET_DIR),target)/$(PROFILE:dev=debug))
# A folder for each platform. With NATIVES=DIR, which .ci/build-native has filled, the plugins build without Rust.
natives := $(abspath $(or $(NATIVES),build/natives))
reactor := $(maven) -Dnatives="$(natives)"
repo_url = $(if $(findstring :/,$(REPO)),$(REPO),file://$(if $(filter /%,$(firstword $(REPO))),,$(CURDIR)/)$(REPO))
deploy_file = $(maven) --quiet --non-recursive deploy:deploy-file -DrepositoryId=mctm -Durl="$(repo_url)"
axe := .tools/axe/node_modules/axe-core/axe.min.js
language_model := .tools/models/sentence-transformers/paraphrase-MiniLM-L3-v2
published := gradle-plugin/build/publications

TARGETS ?= x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-unknown-linux-musl aarch64-unknown-linux-musl \
	x86_64-pc-windows-gnu x86_64-apple-darwin aarch64-apple-darwin
cargo_deny := .tools/cargo-deny-0.19.0
shellcheck := .tools/shellcheck-0.11.0

.PHONY: install install-maven native dist version deploy demo test test-rust test-java test-e2e test-page lint docs fmt bench bench-jni fuzz bench-build \
	bench-replay bench-affected bench-faults conformance clean

# Maven installs into one local repository, which two builds must not write at once.
.NOTPARALLEL:

install: install-maven $(gradle_tool)
	$(gradle) validatePlugins publishToMavenLocal

install-maven: native
	$(reactor) --quiet install -DskipTests

# Maven would keep the libraries that an earlier build has copied, from other sources or for other platforms.
native:
	rm -rf jni-bridge/build/classes/dev/mctm/bridge/*-*-*/ jni-bridge/build/classes/META-INF/THIRD-PARTY.txt
ifndef NATIVES
	cargo build --profile $(PROFILE) --locked $(features)
	host="$(natives)/$$(rustc --print host-tuple)"; mkdir -p "$$host"; \
	for name in libmctm_jni.so libmctm_jni.dylib mctm_jni.dll mctm mctm.exe; do \
		if [ -f "$(built)/$$name" ]; then cp -p "$(built)/$$name" "$$host"; fi; \
	done
	release/licences > "$(natives)/THIRD-PARTY.txt"
endif

# docs/release.md has its variables.
dist: $(gradle_tool)
ifndef NATIVES
	rm -rf build/release/natives
	NATIVES_DIR=build/release/natives .ci/build-native $(TARGETS)
endif
	MVN="$(MVN)" GRADLE="$(GRADLE)" release/pack "$(abspath $(or $(NATIVES),build/release/natives))" build/dist

# Sets it in pom.xml, and in the manual's examples.
version:
	$(if $(TO),,$(error Name the new version: make version TO=0.2.0))
	perl -pi -e 's/(<revision>|(?:dev\.mctm\W+version |mctm-\w+-plugin:)\W?|^  <version>)\d+\.\d+\.\d+/$${1}$(TO)/' \
		pom.xml README.md docs/*.md

# It installs too. Maven takes any credentials from the server `mctm` in its settings.xml.
deploy: native $(gradle_tool)
	$(if $(REPO),,$(error Name a Maven repository: make deploy REPO=https://… or REPO=path/to/folder))
	$(reactor) --quiet deploy -DskipTests -DaltDeploymentRepository="mctm::$(repo_url)"
	$(gradle) validatePlugins publishToMavenLocal
	$(deploy_file) -DpomFile=$(published)/pluginMaven/pom-default.xml -Dfile=gradle-plugin/build/libs/plugin.jar
	$(deploy_file) -DpomFile=$(published)/mctmPluginMarkerMaven/pom-default.xml \
		-Dfile=$(published)/mctmPluginMarkerMaven/pom-default.xml

demo: install-maven
	rm -rf build/demo
	tests/create-project.sh shop build/demo
	cd build/demo && $(maven) mctm:minimize
	@echo "The project is in build/demo. Edit a method there, and run 'mvn mctm:minimize' or 'mvn mctm:plan'."

test: test-rust test-java test-e2e

test-rust: $(if $(FEATURES),$(language_model))
	LANGUAGE_MODEL="$(CURDIR)/$(language_model)" cargo test --workspace --locked $(features)

# Gradle takes the bridge from the local repository, so Maven's half installs what it has tested.
test-java: native $(gradle_tool)
	$(reactor) install
	$(gradle) test

# ONLY=GradleTest or ONLY='MavenTest#*Surefire*' runs some of them.
test-e2e: $(gradle_tool) $(jdk_tools)
	rm -rf tests/build/deployed
	$(MAKE) deploy REPO=tests/build/deployed
	$(maven) --file tests test -Dgradle="$(GRADLE)" -Dmctm="$(built)/mctm" -Djdk8="$(JDK8)" -Djdk25="$(JDK25)" \
		-Dnatives="$(natives)" $(if $(ONLY),-Dtest='$(ONLY)')

test-page: $(axe)
	npx --yes --package typescript@5.9.3 tsc --noEmit --allowJs --checkJs --strict --noUnusedLocals --target es2022 \
		core/src/report/page/*.js
	AXE="$(CURDIR)/$(axe)" cargo test --workspace --locked $(features) --test page -- --ignored

# javac's own lints are errors in every build.
lint: $(cargo_deny) $(shellcheck)
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked $(features) -- --deny warnings
	$(maven) --non-recursive spotless:check checkstyle:check
	$(cargo_deny)/bin/cargo-deny --locked --all-features check --config release/deny.toml --hide-inclusion-graph licenses sources
	$(shellcheck)/bin/shellcheck .ci/* release/licences release/pack tests/create-project.sh tests/conformance/run

docs:
	MCTM_WRITE_DOCS=1 cargo test --workspace --locked $(features) --test core the_reference_page

fmt:
	cargo fmt --all
	$(maven) --non-recursive --quiet spotless:apply

# Without REPO, it generates code: ONLY=shapes, ONLY=overloads or ONLY=monorepo runs a part.
# PYTHON names a Python that has PyDriller, which needs REPO to be a checkout.
bench:
	cargo bench -p mctm-core --bench $(if $(REPO),speed -- "$(abspath $(REPO))" $(PYTHON),scale -- --only "$(ONLY)")

# On Linux. The heap is fixed, so that only the library's memory can grow.
bench-jni: install-maven
	$(if $(REPO),,$(error Name a Maven project in a git clone, with its tests compiled: make bench-jni REPO=path))
	$(maven) --quiet --file jni-bridge dependency:build-classpath -Dmdep.outputFile=build/classpath.txt
	CLASSPATH="jni-bridge/build/test-classes:jni-bridge/build/classes:$$(cat jni-bridge/build/classpath.txt)" \
		java -Xms32m -Xmx32m -XX:+AlwaysPreTouch dev.mctm.bridge.Endurance "$(abspath $(REPO))"

# Longer than the tests do, and from another seed.
fuzz:
	FUZZ_ROUNDS=$(or $(ROUNDS),20000) FUZZ_SEED=$(or $(SEED),1) cargo test --release -p mctm-core --test core fuzz

# GOAL is observe, trace or prioritize, and TOOL is maven or gradle. MAVEN_OPTIONS go to both builds, under either.
bench-build: $(if $(filter gradle,$(TOOL)),install,install-maven)
	$(if $(REPO),,$(error Name a project in a git clone: make bench-build REPO=path/to/commons-lang))
	cargo bench -p mctm-core --bench build -- "$(abspath $(REPO))" $(or $(TOOL),maven) \
		"$(if $(filter gradle,$(TOOL)),$(GRADLE),$(MVN))" $(or $(GOAL),observe) $(or $(ROUNDS),3) $(MAVEN_OPTIONS)

# How often the last COMMITS commits of REPO run every test, and why.
bench-replay:
	$(if $(REPO),,$(error Name a git clone: make bench-replay REPO=path))
	cargo bench -p mctm-core --bench replay -- "$(abspath $(REPO))" $(or $(COMMITS),300)

# Replays RANGE under the plain build, Ekstazi and affected. Ekstazi needs Java 8, and tests of JUnit 3 or 4.
bench-affected: install-maven $(if $(JDK8),,.tools/openjdk-8.0.472)
	$(if $(and $(REPO),$(RANGE)),,$(error Name a Maven project and commits: make bench-affected REPO=path RANGE=v1..v2))
	JAVA_HOME="$(JDK8)" cargo bench -p mctm-core --bench affected -- replay "$(abspath $(REPO))" "$(RANGE)" "$(MVN)" \
		$(MAVEN_OPTIONS)

# Breaks REPO in FAULTS ways, runs every test for each, and checks that affected selects those that fail.
bench-faults: install-maven
	$(if $(REPO),,$(error Name a Maven project in a git clone: make bench-faults REPO=path))
	cargo bench -p mctm-core --bench affected -- faults "$(abspath $(REPO))" $(or $(FAULTS),100) "$(MVN)" $(MAVEN_OPTIONS)

# Checks the installed plugins on REPO. ARGS go to tests/conformance/run, and from there to each build.
conformance:
	$(if $(REPO),,$(error Name a Maven or Gradle project in a git clone: make conformance REPO=path))
	MVN="$(MVN)" GRADLE="$(GRADLE)" tests/conformance/run "$(REPO)" $(ARGS)

clean:
	cargo clean
	rm -rf build */build gradle-plugin/.gradle

$(axe):
	npm install --silent --no-save --prefix .tools/axe axe-core@4.10.3

$(language_model):
	python3 -m pip install --quiet --upgrade --target .tools/hub huggingface_hub==0.36.0
	PYTHONPATH=.tools/hub python3 -m huggingface_hub.cli.hf download --quiet --local-dir $@.part \
		$(@:.tools/models/%=%) config.json tokenizer.json model.safetensors
	mv $@.part $@

# .tools/NAME-VERSION. Without its dependencies, so that it runs on the machine's JDK.
.tools/%:
	@command -v micromamba > /dev/null || { \
		echo "Cannot install $*, because micromamba is not on PATH. Install either of them, and try again."; \
		echo "'make install-maven' and 'make demo' need neither."; exit 1; } >&2
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge --no-deps $(shell echo $* | sed -E 's/-([0-9])/=\1/')
