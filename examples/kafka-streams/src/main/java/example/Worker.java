package example;

import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Produced;

/** Books each transfer, and writes it on to a topic of receipts. Usage: Worker [safest] */
public class Worker {
  public static void main(String[] words) {
    var environment = System.getenv();
    var topic = environment.getOrDefault("TOPIC", "transfers");

    var settings = new Properties();
    settings.put("bootstrap.servers", environment.get("KAFKA_BOOTSTRAP_SERVERS"));
    settings.put("application.id", topic + "-ledger");
    // Two instances cannot share a folder.
    var folder = environment.getOrDefault("ACKLAB_DIR", "state");
    settings.put("state.dir", Path.of(folder, environment.getOrDefault("ACKLAB_INSTANCE", "1")).toString());
    if (List.of(words).contains("safest")) settings.put("processing.guarantee", "exactly_once_v2");

    var builder = new StreamsBuilder();
    builder
        .stream(topic, Consumed.with(Serdes.String(), Serdes.String()))
        .peek((account, transfer) -> book(transfer))
        .to(topic + "-receipts", Produced.with(Serdes.String(), Serdes.String()));
    var streams = new KafkaStreams(builder.build(), settings);
    Runtime.getRuntime().addShutdownHook(new Thread(streams::close));
    streams.start();
  }

  private static void book(String transfer) {
    try {
      Thread.sleep(Long.parseLong(System.getenv().getOrDefault("BOOKING_MS", "0")));
    } catch (InterruptedException cause) {
      throw new IllegalStateException(cause);
    }
    System.out.println("booked " + transfer);
  }
}
