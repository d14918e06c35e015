import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.PartitionInfo;
import org.springframework.beans.BeanUtils;
import org.springframework.cloud.function.context.config.ContextFunctionCatalogAutoConfiguration;
import org.springframework.cloud.stream.binder.BinderFactory;
import org.springframework.cloud.stream.binder.ExtendedConsumerProperties;
import org.springframework.cloud.stream.binder.ExtendedProducerProperties;
import org.springframework.cloud.stream.binder.kafka.KafkaMessageChannelBinder;
import org.springframework.cloud.stream.binder.kafka.config.ExtendedBindingHandlerMappingsProviderConfiguration;
import org.springframework.cloud.stream.binder.kafka.provisioning.KafkaTopicProvisioner;
import org.springframework.cloud.stream.config.BinderFactoryAutoConfiguration;
import org.springframework.cloud.stream.config.BindingServiceConfiguration;
import org.springframework.cloud.stream.config.BindingServiceProperties;
import org.springframework.cloud.stream.provisioning.ConsumerDestination;
import org.springframework.cloud.stream.provisioning.ProducerDestination;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.integration.channel.DirectChannel;
import org.springframework.integration.config.EnableIntegration;
import org.springframework.integration.kafka.outbound.KafkaProducerMessageHandler;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.kafka.listener.AbstractMessageListenerContainer;
import org.springframework.messaging.MessageChannel;
import org.springframework.objenesis.ObjenesisStd;

/** Has the real binder of each binding build its producer or its listener container, as BindingService does. */
public class CloudStream implements Referee.Kind {
  /** The only part of a binder that asks a broker while it builds them. */
  static class NoPartitions extends KafkaTopicProvisioner {
    NoPartitions() {
      super(null, null, List.of());
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Collection<PartitionInfo> getPartitionInfoForProducer(
        String topic, ProducerFactory factory, ExtendedProducerProperties properties) {
      return List.of();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public Collection<PartitionInfo> getListenedPartitions(String group, ExtendedConsumerProperties properties,
        ConsumerFactory factory, int count, boolean isPattern, boolean isManaged, String topic, Map inUse) {
      return List.of();
    }
  }

  @EnableIntegration
  static class Integration {}

  record Topic(String getName) implements ProducerDestination, ConsumerDestination {
    public String getNameForPartition(int partition) {
      return getName;
    }
  }

  public List<Class<?>> sources() throws Exception {
    List<Class<?>> sources = new ArrayList<>(new Referee.Boot().sources());
    sources.addAll(List.of(Integration.class, ExtendedBindingHandlerMappingsProviderConfiguration.class,
        ContextFunctionCatalogAutoConfiguration.class, BinderFactoryAutoConfiguration.class, BindingServiceConfiguration.class));
    return sources;
  }

  public void describe(ConfigurableApplicationContext context, List<String> lines) {
    BindingServiceProperties service = context.getBean(BindingServiceProperties.class);
    for (String name : new ArrayList<>(service.getBindings().keySet())) {
      lines.add(Referee.line(name, () -> {
        Object found = context.getBean(BinderFactory.class).getBinder(service.getBinder(name), MessageChannel.class);
        KafkaMessageChannelBinder binder = (KafkaMessageChannelBinder) found;
        Referee.field(binder, "provisioningProvider").set(binder, new ObjenesisStd().newInstance(NoPartitions.class));
        return name.contains("-in-") ? input(binder, service, name) : output(binder, service, name);
      }));
    }
  }

  static String output(KafkaMessageChannelBinder binder, BindingServiceProperties service, String name) throws Exception {
    ExtendedProducerProperties<?> properties = new ExtendedProducerProperties<>(binder.getExtendedProducerProperties(name));
    BeanUtils.copyProperties(service.getProducerProperties(name), properties);
    properties.populateBindingName(name);
    KafkaProducerMessageHandler<?, ?> handler =
        Referee.call(binder, "createProducerMessageHandler", new Topic(name), properties, new DirectChannel(), null);
    return Referee.producer(handler.getKafkaTemplate().getProducerFactory());
  }

  static String input(KafkaMessageChannelBinder binder, BindingServiceProperties service, String name) throws Exception {
    ExtendedConsumerProperties<?> properties = new ExtendedConsumerProperties<>(binder.getExtendedConsumerProperties(name));
    BeanUtils.copyProperties(service.getConsumerProperties(name), properties);
    properties.populateBindingName(name);
    Object adapter = Referee.call(binder, "createConsumerEndpoint", new Topic(name), service.getGroup(name), properties);
    return Referee.listener((AbstractMessageListenerContainer<?, ?>) Referee.field(adapter, "messageListenerContainer").get(adapter));
  }
}
