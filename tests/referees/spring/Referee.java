import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.slf4j.Logger;
import org.slf4j.helpers.NOPLogger;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.LifecycleProcessor;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.kafka.config.ConcurrentKafkaListenerContainerFactory;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.KafkaMessageListenerContainer;
import org.springframework.kafka.listener.MessageListener;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.yaml.snakeyaml.Yaml;

/**
 * Starts Spring Boot once for each line of input, and prints what Kafka's own config classes make of each client's
 * properties. No client is ever created, so no broker is contacted.
 */
public class Referee {
  /** One kind of application. */
  interface Kind {
    List<Class<?>> sources() throws Exception;

    /** Adds a line for each client: its name, a tab, and its settings or why it is refused. */
    void describe(ConfigurableApplicationContext context, List<String> lines) throws Exception;
  }

  static class Boot implements Kind {
    public List<Class<?>> sources() throws Exception {
      String moved = "org.springframework.boot.kafka.autoconfigure.KafkaAutoConfiguration";
      String old = "org.springframework.boot.autoconfigure.kafka.KafkaAutoConfiguration";
      return List.of(Class.forName(ClassUtils.isPresent(moved, null) ? moved : old));
    }

    public void describe(ConfigurableApplicationContext context, List<String> lines) {
      ProducerFactory<?, ?> producers = context.getBean(ProducerFactory.class);
      ConcurrentKafkaListenerContainerFactory<?, ?> listeners = context.getBean(ConcurrentKafkaListenerContainerFactory.class);
      lines.add(line("producer", () -> producer(producers)));
      lines.add(line("consumer", () -> listener(listeners.createContainer("topic"))));
    }
  }

  static String line(String name, Callable<String> settings) {
    try {
      return name + "\t" + settings.call();
    } catch (Exception error) {
      return name + "\t" + refusal(error);
    }
  }

  static String refusal(Exception error) {
    Throwable cause = NestedExceptionUtils.getMostSpecificCause(error);
    // A fault of this program must not pass for a refusal.
    if (cause instanceof ReflectiveOperationException || cause instanceof NullPointerException || cause instanceof LinkageError
        || cause instanceof NoSuchBeanDefinitionException) throw new AssertionError(error);
    return "refused " + cause.toString().replaceAll("\\s+", " ");
  }

  @SuppressWarnings("unchecked")
  static <T> T call(Object target, String name, Object... arguments) throws Exception {
    for (Method method : ReflectionUtils.getAllDeclaredMethods(target.getClass())) {
      if (!method.getName().equals(name) || method.getParameterCount() != arguments.length) continue;
      method.setAccessible(true);
      return (T) method.invoke(target, arguments);
    }
    throw new NoSuchMethodException(name);
  }

  static String producer(ProducerFactory<?, ?> factory) throws Exception {
    Map<String, Object> properties = new HashMap<>(factory.getConfigurationProperties());
    if (factory.transactionCapable()) properties.put("transactional.id", factory.getTransactionIdPrefix() + "0");
    return producer(properties);
  }

  static String producer(Map<String, Object> properties) throws Exception {
    ProducerConfig config = new ProducerConfig(properties);
    // The producer's constructor checks the deadline in this method.
    Method deadline = KafkaProducer.class.getDeclaredMethod("configureDeliveryTimeout", ProducerConfig.class, Logger.class);
    deadline.setAccessible(true);
    // Older clients check the requests in flight there too.
    Method inFlight = ReflectionUtils.findMethod(KafkaProducer.class, "configureInflightRequests", ProducerConfig.class);
    if (inFlight != null) {
      inFlight.setAccessible(true);
      inFlight.invoke(null, config);
    }
    return String.format("acks=%s idempotent=%s transactional=%s retries=%s inFlight=%s deadline=%s linger=%s",
        config.getString("acks").replace("-1", "all"),
        config.getBoolean("enable.idempotence"),
        config.getString("transactional.id") != null,
        config.getInt("retries"),
        config.getInt("max.in.flight.requests.per.connection"),
        deadline.invoke(null, config, NOPLogger.NOP_LOGGER),
        config.getLong("linger.ms"));
  }

  static String consumer(Map<String, Object> properties) {
    ConsumerConfig config = new ConsumerConfig(properties);
    return String.format("isolation=%s auto=%s", config.getString("isolation.level"), config.getBoolean("enable.auto.commit"));
  }

  static String polling(Map<String, Object> properties) {
    ConsumerConfig config = new ConsumerConfig(properties);
    return String.format("reset=%s records=%s", config.getString("auto.offset.reset"), config.getInt("max.poll.records"));
  }

  /** Starts the container as far as the moment when it would create its consumer. */
  static String listener(AbstractMessageListenerContainer<?, ?> container) throws Exception {
    AtomicReference<Map<String, Object>> seen = new AtomicReference<>();
    ConsumerFactory<?, ?> real =
        (ConsumerFactory<?, ?>) field(container, "consumerFactory").get(container);
    DefaultKafkaConsumerFactory<Object, Object> factory = new DefaultKafkaConsumerFactory<>(real.getConfigurationProperties()) {
      @Override
      protected Consumer<Object, Object> createKafkaConsumer(Map<String, Object> properties) {
        seen.set(properties);
        throw new IllegalStateException("far enough");
      }
    };
    ContainerProperties properties = container.getContainerProperties();
    properties.setGroupId("group");
    properties.setMissingTopicsFatal(false);
    properties.setMessageListener((MessageListener<Object, Object>) record -> {});
    try {
      new KafkaMessageListenerContainer<>(factory, properties).start();
    } catch (IllegalStateException error) {
      if (seen.get() == null) throw error;
    }
    boolean hasManager = false;
    for (String getter : List.of("getKafkaAwareTransactionManager", "getTransactionManager")) {
      hasManager |= ReflectionUtils.findMethod(ContainerProperties.class, getter) != null && call(properties, getter) != null;
    }
    return String.format("%s %s ackMode=%s manager=%s",
        consumer(seen.get()), polling(seen.get()), properties.getAckMode(), hasManager);
  }

  static Field field(Object owner, String name) {
    Field field = ReflectionUtils.findField(owner.getClass(), name);
    field.setAccessible(true);
    return field;
  }

  static class Variables implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
    private final Map<String, Object> variables;

    Variables(Map<String, Object> variables) {
      this.variables = variables;
    }

    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
      // Spring Boot knows variables by this ending of the source's name.
      event.getEnvironment().getPropertySources().addLast(new SystemEnvironmentPropertySource("drawn-systemEnvironment", variables));
    }

    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }

  /** Whatever would connect does so when it is started. */
  static class NeverStarting implements LifecycleProcessor {
    public void onRefresh() {}

    public void onClose() {}

    public void start() {}

    public void stop() {}

    public boolean isRunning() {
      return false;
    }
  }

  static ConfigurableApplicationContext start(Kind kind, Path folder, Map<String, Object> variables, List<String> flags) throws Exception {
    DefaultResourceLoader classPath = new DefaultResourceLoader() {
      @Override
      public Resource getResource(String location) {
        if (!location.matches("classpath:/?application.*")) return super.getResource(location);
        return new FileSystemResource(folder.resolve(location.replaceFirst("classpath:/?", "")));
      }
    };
    SpringApplication application = new SpringApplication(classPath, kind.sources().toArray(new Class<?>[0]));
    application.setWebApplicationType(WebApplicationType.NONE);
    application.setBannerMode(Banner.Mode.OFF);
    application.setRegisterShutdownHook(false);
    application.setLogStartupInfo(false);
    application.addListeners(new Variables(variables));
    application.addInitializers(context -> context.getBeanFactory().registerSingleton("lifecycleProcessor", new NeverStarting()));
    return application.run(flags.toArray(new String[0]));
  }

  @SuppressWarnings("unchecked")
  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    java.util.logging.LogManager.getLogManager().reset();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String json = input.readLine(); json != null; json = input.readLine()) {
      Map<String, Object> run = new Yaml().load(json);
      Kind kind = (Kind) Class.forName((String) run.get("kind")).getDeclaredConstructor().newInstance();
      List<String> lines = new ArrayList<>();
      try (ConfigurableApplicationContext context = start(kind, Path.of((String) run.get("folder")),
          (Map<String, Object>) run.get("variables"), (List<String>) run.get("flags"))) {
        kind.describe(context, lines);
      } catch (Exception error) {
        lines.add("application\t" + refusal(error));
      }
      out.println(String.join("\t", lines));
    }
    System.exit(0);
  }
}
