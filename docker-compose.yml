# acklab with Apache Kafka: `docker compose up --build`, then open the address that acklab prints.
# `acklab --cluster local` starts its nodes from these very settings, with addresses and folders of its own.

x-kafka-settings: &kafka-settings
  CLUSTER_ID: YWNrbGFiLWNsdXN0ZXItMQ
  KAFKA_HEAP_OPTS: -Xms64m -Xmx384m
  KAFKA_LOG_DIRS: /var/lib/kafka/data
  KAFKA_CONTROLLER_QUORUM_VOTERS: 0@controller:9093
  KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
  KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTROLLER:PLAINTEXT,INTERNAL:PLAINTEXT,CLIENT:PLAINTEXT
  # Kafka's defaults notice a failure after 9 to 45 s. These notice it after about 3 s.
  KAFKA_BROKER_HEARTBEAT_INTERVAL_MS: 250
  KAFKA_BROKER_SESSION_TIMEOUT_MS: 3000
  KAFKA_REPLICA_LAG_TIME_MAX_MS: 3000
  KAFKA_REPLICA_FETCH_WAIT_MAX_MS: 100
  KAFKA_REPLICA_FETCH_BACKOFF_MS: 100
  KAFKA_CONTROLLER_QUORUM_APPEND_LINGER_MS: 5
  KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS: 500
  KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
  KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS: 1000
  KAFKA_GROUP_CONSUMER_MIN_SESSION_TIMEOUT_MS: 1000
  KAFKA_GROUP_CONSUMER_MIN_HEARTBEAT_INTERVAL_MS: 100
  # Coordinators survive the loss of one broker.
  KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
  KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 3
  KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: 1
  KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 3
  KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 2
  # So does a topic that a client creates without naming a number, as Kafka Streams does.
  KAFKA_DEFAULT_REPLICATION_FACTOR: 3
  # Nothing moves or appears unless a run asks for it.
  KAFKA_AUTO_LEADER_REBALANCE_ENABLE: "false"
  KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
  # Four nodes fit on a laptop.
  KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE: 2097152
  KAFKA_LOG_INDEX_SIZE_MAX_BYTES: 1048576
  KAFKA_LOG_SEGMENT_DELETE_DELAY_MS: 1000
  KAFKA_NUM_NETWORK_THREADS: 1
  KAFKA_NUM_IO_THREADS: 2
  KAFKA_BACKGROUND_THREADS: 2
  KAFKA_GROUP_COORDINATOR_THREADS: 1

x-broker-settings: &broker-settings
  <<: *kafka-settings
  KAFKA_PROCESS_ROLES: broker
  KAFKA_LISTENERS: INTERNAL://:19092,CLIENT://:9092
  KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL

x-broker: &broker
  image: apache/kafka:4.3.1
  depends_on:
    controller:
      condition: service_healthy
  healthcheck:
    test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "localhost:19092"]
    interval: 15s
    timeout: 15s
    retries: 8

services:
  # A node of its own: with three combined nodes, stopping two would also stop elections.
  controller:
    image: apache/kafka:4.3.1
    environment:
      <<: *kafka-settings
      KAFKA_NODE_ID: 0
      KAFKA_PROCESS_ROLES: controller
      KAFKA_LISTENERS: CONTROLLER://:9093
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-controller, "localhost:9093"]
      interval: 15s
      timeout: 15s
      retries: 8

  kafka-1:
    <<: *broker
    ports: ["127.0.0.1:9192:9092"]
    environment:
      <<: *broker-settings
      KAFKA_NODE_ID: 1
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka-1:19092,CLIENT://127.0.0.1:9192

  kafka-2:
    <<: *broker
    ports: ["127.0.0.1:9292:9092"]
    environment:
      <<: *broker-settings
      KAFKA_NODE_ID: 2
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka-2:19092,CLIENT://127.0.0.1:9292

  kafka-3:
    <<: *broker
    ports: ["127.0.0.1:9392:9092"]
    environment:
      <<: *broker-settings
      KAFKA_NODE_ID: 3
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka-3:19092,CLIENT://127.0.0.1:9392

  acklab:
    build: .
    init: true
    command: [serve, --host, 0.0.0.0, --bootstrap, "kafka-1:19092,kafka-2:19092,kafka-3:19092"]
    ports: ["127.0.0.1:3000:3000"]
    depends_on:
      kafka-1:
        condition: service_healthy
      kafka-2:
        condition: service_healthy
      kafka-3:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - node
        - -e
        - fetch('http://127.0.0.1:3000/api/health').then((answer) => process.exit(Number(!answer.ok)))
      interval: 10s
      timeout: 5s
      retries: 6
