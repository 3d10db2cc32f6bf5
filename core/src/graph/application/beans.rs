//! Injection by Spring, CDI and Guice: from each place that asks for a type, to what makes the beans that can fill it.

use super::Links;
use super::program::{Names, Program, is_among};
use crate::graph::{ClassId, Edge, NodeId, Origin};
use crate::java::facts::ReferenceKind;
use crate::model::{CONSTRUCTOR, Name, member_name, simple_name};
use rustc_hash::{FxHashMap, FxHashSet};

const STEREOTYPES: &str = "Component Service Repository Controller RestController ControllerAdvice RestControllerAdvice \
    Configuration TestConfiguration AutoConfiguration SpringBootApplication ConfigurationProperties Named Singleton \
    ApplicationScoped RequestScoped SessionScoped Dependent Stateless Stateful Path Provider";
const INJECTS: &str = "Autowired Inject Resource EJB InjectMocks SpyBean MockitoSpyBean InjectSpy";
const LIFE_CYCLE: &str = "PostConstruct PreDestroy";

pub(super) struct Beans<'a> {
    pub(super) classes: Vec<ClassId>,
    pub(super) factories: Vec<NodeId>,
    /// By each type that they can fill: constructors, factory methods, and the modules that bind the type.
    makers: FxHashMap<&'a Name, Vec<NodeId>>,
}

impl<'a> Beans<'a> {
    pub(super) fn find(program: &Program<'a>) -> Self {
        let graph = program.graph;
        let is_bean = |class: &ClassId| {
            let has_injection = || graph[*class].members.iter().any(|it| program.on_member(*it, INJECTS).is_some());
            let is_test = graph[*class].origin == Origin::Test;
            !program.all(&graph[*class].annotations, STEREOTYPES).is_empty() || !is_test && has_injection()
        };
        let classes = Vec::from_iter(program.classes.iter().copied().filter(is_bean));
        let factories = Vec::from_iter(program.members().filter(|it| is_factory(program, *it)));
        let mut beans = Self { classes, factories, makers: FxHashMap::default() };
        for class in beans.classes.clone() {
            program.constructors(class).for_each(|it| beans.offer(program, &graph[class].name, it));
        }
        for factory in beans.factories.clone() {
            program.graph.types(factory).iter().take(1).for_each(|ty| beans.offer(program, ty, factory));
        }
        program.members().for_each(|member| beans.add_bindings(program, member));
        beans
    }

    fn offer(&mut self, program: &Program<'a>, ty: &'a Name, maker: NodeId) {
        let above = program.own_class(ty).map(|class| program.lineage(class)).unwrap_or_default();
        for ty in above.into_iter().skip(1).map(|class| &program.graph[class].name).chain([ty]) {
            self.makers.entry(ty).or_default().push(maker);
        }
    }

    /// Guice's `bind(Prices.class).to(TaxedPrices.class)`.
    fn add_bindings(&mut self, program: &Program<'a>, module: NodeId) {
        let mut bound = None;
        for pair in
            program.graph.body(module).windows(2).filter(|it| it[0].kind == ReferenceKind::Type && it[1].is_call())
        {
            match (member_name(&pair[1].key), bound) {
                ("bind", _) => {
                    bound = Some(&pair[0].class);
                    self.makers.entry(&pair[0].class).or_default().push(module);
                }
                ("to" | "toProvider", Some(ty)) => {
                    let made = program.own_class(&pair[0].class).into_iter().flat_map(|it| program.constructors(it));
                    self.makers.entry(ty).or_default().extend(made);
                }
                _ => {}
            }
        }
    }

    pub(super) fn link(&self, program: &Program<'a>, links: &mut Links) {
        let (classes, factories) = (FxHashSet::from_iter(&self.classes), FxHashSet::from_iter(&self.factories));
        let lookups = Names::new("getBean getInstance select");
        for member in program.members() {
            let node = &program[member];
            // Lombok writes the constructor, so in a bean any final field may be injected.
            let is_injected = program.on_member(member, INJECTS).is_some()
                || factories.contains(&member)
                || classes.contains(&node.class)
                    && (node.key.starts_with(CONSTRUCTOR) || program.is_field(member) && !node.modifiers.is_static);
            let own = if program.is_field(member) { program.graph.types(member) } else { &[] };
            let asked = own.iter().chain(program.parameter_types(member)).filter(|_| is_injected);
            let looks_up = program.calls(member, &lookups);
            let looked_up = program.mentioned_by(member).filter(|_| looks_up);
            let makers = asked.chain(looked_up).filter_map(|ty| self.makers.get(ty)).flatten();
            links.add(member, Edge::Wiring, "is injected with a bean from", makers.copied());
        }
        for class in &self.classes {
            let is_called =
                |it: &NodeId| program.on_member(*it, LIFE_CYCLE).or(program.on_member(*it, INJECTS)).is_some();
            let called = Vec::from_iter(program.members_of(&program.lineage(*class)).filter(is_called));
            program
                .constructors(*class)
                .for_each(|it| links.add(it, Edge::Wiring, "makes a bean that is set up by", called.clone()));
        }
    }

    /// The class of the bean with this name.
    pub(super) fn named(&self, program: &Program, name: &str) -> Option<ClassId> {
        let has_name = |class: &ClassId| {
            let given = program[*class].annotations.iter().filter(|it| is_among(&it.name, STEREOTYPES));
            given
                .flat_map(|it| it.values_of("value"))
                .chain([simple_name(&program[*class].name)])
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        let factory = || self.factories.iter().find(|it| member_name(&program[**it].key) == name);
        self.classes
            .iter()
            .copied()
            .find(has_name)
            .or_else(|| program.own_class(program.graph.types(*factory()?).first()?))
    }
}

/// JAX-RS has a `@Produces` too, which names media types.
fn is_factory(program: &Program, member: NodeId) -> bool {
    program.on_member(member, "Bean Provides").is_some()
        || program.on_member(member, "Produces").is_some_and(|it| it.values.is_empty())
}
