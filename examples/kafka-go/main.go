// Sends five transfers with kafka-go, and reads them back.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/segmentio/kafka-go"
)

func main() {
	topic := flag.String("topic", "transfers", "the topic to write and read")
	flag.Parse()
	broker := os.Getenv("KAFKA_BOOTSTRAP_SERVERS")
	ctx := context.Background()

	writer := &kafka.Writer{
		Addr:                   kafka.TCP(broker),
		Topic:                  *topic,
		Balancer:               &kafka.Hash{},
		AllowAutoTopicCreation: true,
		BatchSize:              1,
		// By default it asks for no ack at all, and its ten attempts can end before a failover does.
		RequiredAcks: kafka.RequireAll,
		MaxAttempts:  60,
	}
	defer writer.Close()
	for transfer := 1; transfer <= 5; transfer++ {
		value := fmt.Appendf(nil, `{"transfer":%d}`, transfer)
		if err := writer.WriteMessages(ctx, kafka.Message{Key: []byte("account-0"), Value: value}); err != nil {
			log.Fatal(err)
		}
	}

	reader := kafka.NewReader(kafka.ReaderConfig{
		Brokers: []string{broker},
		Topic:   *topic,
		GroupID: *topic + "-ledger",
		// Close waits for the last fetch, by default ten seconds.
		MaxWait: time.Second,
	})
	defer reader.Close()
	for {
		message, err := reader.ReadMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("received %s\n", message.Value)
		if string(message.Value) == `{"transfer":5}` {
			return
		}
	}
}
