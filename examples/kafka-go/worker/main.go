// Books each transfer that kafka-go reads. Usage: go run ./worker [safest]
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
)

func main() {
	topic := cmp.Or(os.Getenv("TOPIC"), "transfers")
	booking, _ := time.ParseDuration(os.Getenv("BOOKING_MS") + "ms")
	safest := slices.Contains(os.Args, "safest")
	ctx := context.Background()

	brokers := []string{os.Getenv("KAFKA_BOOTSTRAP_SERVERS")}
	reader := kafka.NewReader(kafka.ReaderConfig{Brokers: brokers, Topic: topic, GroupID: topic + "-ledger"})
	// ReadMessage commits before it returns.
	next := reader.ReadMessage
	if safest {
		next = reader.FetchMessage
	}

	for {
		message, err := next(ctx)
		if err != nil {
			log.Print(err)
			continue
		}
		time.Sleep(booking)
		fmt.Printf("booked %s\n", message.Value)
		if safest {
			if err := reader.CommitMessages(ctx, message); err != nil {
				log.Print(err)
			}
		}
	}
}
