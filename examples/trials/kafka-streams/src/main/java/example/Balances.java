package example;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;

/**
 * Keeps each account's balance in a store, and writes each payment with the new balance to the topic
 * balances. Payments are keyed by their account. Usage: Balances FOLDER GUARANTEE
 */
public class Balances {
  private static final String STORE = "balances";
  private static final ObjectMapper JSON = new ObjectMapper();

  public static void main(String[] args) {
    var settings = new Properties();
    // The bug is Streams' default, at_least_once: after a crash, a payment is added and written again.
    // The cure is exactly_once_v2: store, output and offset are then one transaction.
    settings.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, args[1]);
    settings.put(StreamsConfig.APPLICATION_ID_CONFIG, "balances");
    settings.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, System.getenv("KAFKA_BOOTSTRAP_SERVERS"));
    // The default of exactly_once_v2. That of at_least_once is 30 seconds.
    settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 100);
    // Two instances cannot share a folder.
    var instance = System.getenv().getOrDefault("ACKLAB_INSTANCE", "1");
    settings.put(StreamsConfig.STATE_DIR_CONFIG, Path.of(args[0], instance).toString());

    var streams = new KafkaStreams(topology(), settings);
    Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
    streams.start();
  }

  private static Topology topology() {
    var builder = new StreamsBuilder();
    builder.addStateStore(
        Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(STORE), Serdes.String(), Serdes.Long()));
    builder
        .stream("payments", Consumed.with(Serdes.String(), Serdes.String()))
        .mapValues(Balances::parse)
        .processValues(AddToBalance::new, STORE)
        .mapValues(ObjectNode::toString)
        .to("balances", Produced.with(Serdes.String(), Serdes.String()));
    return builder.build();
  }

  private static ObjectNode parse(String payment) {
    try {
      return JSON.readValue(payment, ObjectNode.class);
    } catch (JsonProcessingException cause) {
      throw new UncheckedIOException(cause);
    }
  }

  private static class AddToBalance extends ContextualFixedKeyProcessor<String, ObjectNode, ObjectNode> {
    @Override
    public void process(FixedKeyRecord<String, ObjectNode> record) {
      KeyValueStore<String, Long> balances = context().getStateStore(STORE);
      var payment = record.value();
      var account = payment.get("account").asText();
      long balance = Objects.requireNonNullElse(balances.get(account), 0L) + payment.get("amount").asLong();
      balances.put(account, balance);
      context().forward(record.withValue(payment.put("balance", balance)));
    }
  }
}
