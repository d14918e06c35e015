# A made-up payment service, for `acklab check`. It looks safer than it is.
spring:
  kafka:
    bootstrap-servers: kafka.example.com:9093
    producer:
      acks: 1
      retries: 3
      enable-idempotence: true
