import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.json.JSONArray;
import org.json.JSONObject;

/** A remote control for one application on kafka-clients. server/clients/child/protocol.ts lists its calls. */
public final class Driver {
  private static final PrintStream ANSWERS = new PrintStream(System.out, true, UTF_8);

  private KafkaProducer<String, String> producer;
  private KafkaConsumer<String, String> consumer;
  private boolean paused;

  public static void main(String[] arguments) throws IOException {
    System.setOut(System.err);
    loadClasses();
    Driver driver = new Driver();
    Executor application = Executors.newSingleThreadExecutor();
    BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = calls.readLine(); line != null; line = calls.readLine()) {
      JSONObject call = new JSONObject(line);
      if (call.getString("call").equals("ping")) {
        answer(call, null, null);
        continue;
      }
      CompletableFuture.supplyAsync(() -> driver.carryOut(call), application)
          .thenCompose(outcome -> outcome)
          .whenComplete((value, error) -> answer(call, value, error));
    }
    // acklab has gone.
    Runtime.getRuntime().halt(0);
  }

  /** That takes most of a second, which must not fall into a run. The clients meet only a silent port of this process. */
  private static void loadClasses() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      Map<String, Object> config =
          Map.of(
              "bootstrap.servers", "127.0.0.1:" + silent.getLocalPort(),
              "request.timeout.ms", 1,
              "enable.idempotence", false,
              "group.id", "none");
      new KafkaProducer<>(config, new StringSerializer(), new StringSerializer()).close(Duration.ZERO);
      new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())
          .close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private CompletableFuture<?> carryOut(JSONObject call) {
    switch (call.getString("call")) {
      case "producer" ->
          producer = new KafkaProducer<>(config(call), new StringSerializer(), new StringSerializer());
      case "initTransactions" -> producer.initTransactions();
      case "metadata" -> {
        return CompletableFuture.completedFuture(producer.partitionsFor(call.getString("topic")).size());
      }
      case "begin" -> producer.beginTransaction();
      case "send" -> {
        return send(call.getString("topic"), call.getJSONArray("records"));
      }
      case "sendOffsets" -> producer.sendOffsetsToTransaction(offsets(call), consumer.groupMetadata());
      case "commit" -> producer.commitTransaction();
      case "abort" -> producer.abortTransaction();
      case "consumer" -> subscribe(call);
      case "poll" -> {
        return CompletableFuture.completedFuture(poll(call));
      }
      case "commitOffsets" -> consumer.commitSync(offsets(call));
      case "seek" -> seek(offsets(call));
      case "resume" -> {
        paused = false;
        consumer.resume(consumer.assignment());
      }
      case "close" -> close();
      default -> throw new AssertionError("Unknown call: " + call);
    }
    return CompletableFuture.completedFuture(null);
  }

  private CompletableFuture<Void> send(String topic, JSONArray records) {
    CompletableFuture<?>[] outcomes = new CompletableFuture<?>[records.length()];
    for (int index = 0; index < outcomes.length; index++) {
      CompletableFuture<Void> outcome = new CompletableFuture<>();
      outcomes[index] = outcome;
      producer.send(
          recordOf(topic, records.getJSONObject(index)),
          (metadata, error) -> {
            if (error == null) outcome.complete(null);
            else outcome.completeExceptionally(error);
          });
    }
    return CompletableFuture.allOf(outcomes);
  }

  private void subscribe(JSONObject call) {
    consumer = new KafkaConsumer<>(config(call), new StringDeserializer(), new StringDeserializer());
    Map<TopicPartition, OffsetAndMetadata> startAt = offsets(call);
    paused = call.optBoolean("paused");
    consumer.subscribe(
        List.of(call.getString("topic")),
        new ConsumerRebalanceListener() {
          @Override
          public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            if (paused) consumer.pause(partitions);
            seek(startAt);
            if (!partitions.isEmpty()) startAt.clear();
          }

          @Override
          public void onPartitionsRevoked(Collection<TopicPartition> partitions) {}
        });
  }

  private void seek(Map<TopicPartition, OffsetAndMetadata> offsets) {
    offsets.forEach(
        (partition, offset) -> {
          if (consumer.assignment().contains(partition)) consumer.seek(partition, offset);
        });
  }

  private JSONObject poll(JSONObject call) {
    JSONArray records = new JSONArray();
    for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(call.getLong("ms")))) {
      JSONObject headers = new JSONObject();
      record.headers().forEach(header -> headers.put(header.key(), new String(header.value(), UTF_8)));
      records.put(
          new JSONObject()
              .put("partition", record.partition())
              .put("offset", record.offset())
              .put("key", record.key())
              .put("value", record.value())
              .put("headers", headers));
    }
    return new JSONObject().put("records", records);
  }

  private void close() {
    if (consumer != null) consumer.close();
    // Every send has its outcome by now. Without a limit, it would wait for ever for a transaction that cannot end.
    if (producer != null) producer.close(Duration.ofSeconds(1));
    consumer = null;
    producer = null;
  }

  private static Map<String, Object> config(JSONObject call) {
    return call.getJSONObject("config").toMap();
  }

  private static ProducerRecord<String, String> recordOf(String topic, JSONObject written) {
    ProducerRecord<String, String> record =
        new ProducerRecord<>(
            topic,
            written.optIntegerObject("partition", null),
            written.optString("key", null),
            written.optString("value", null));
    written
        .optJSONObject("headers", new JSONObject())
        .toMap()
        .forEach((name, value) -> record.headers().add(name, value.toString().getBytes(UTF_8)));
    return record;
  }

  private static Map<TopicPartition, OffsetAndMetadata> offsets(JSONObject call) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    for (Object each : call.getJSONArray("offsets")) {
      JSONObject position = (JSONObject) each;
      offsets.put(
          new TopicPartition(call.getString("topic"), position.getInt("partition")),
          new OffsetAndMetadata(position.getLong("offset")));
    }
    return offsets;
  }

  private static void answer(JSONObject call, Object value, Throwable error) {
    JSONObject answer = new JSONObject().put("id", call.getInt("id")).put("value", value);
    if (error != null) answer.put("error", describe(error));
    ANSWERS.println(answer);
  }

  private static JSONObject describe(Throwable error) {
    Throwable thrown = error instanceof CompletionException ? error.getCause() : error;
    if (thrown instanceof Error) {
      // It says nothing about Kafka, so the run must not go on.
      thrown.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    Throwable root = thrown;
    while (root.getCause() != null) root = root.getCause();
    JSONObject described =
        new JSONObject().put("name", root.getClass().getSimpleName()).put("message", root.getMessage());
    // The client's own deadlines throw the same class as a broker's REQUEST_TIMED_OUT.
    Errors known = root instanceof TimeoutException ? null : Errors.forException(root);
    return known == null || known == Errors.UNKNOWN_SERVER_ERROR ? described : described.put("code", known.code());
  }
}
