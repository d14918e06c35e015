topic: transfers
spring:
  main:
    banner-mode: "off"
  kafka:
    bootstrap-servers: ${KAFKA_BOOTSTRAP_SERVERS}
    consumer:
      group-id: ${topic}-ledger
logging:
  level:
    root: warn
---
spring.config.activate.on-profile: safest
spring.kafka.listener.ack-mode: record
spring.kafka.consumer.auto-offset-reset: earliest
