// Sends five transfers with kafka-go. Usage: go run . [safest] [overlap]
package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/segmentio/kafka-go"
)

func newWriter(broker, topic string) *kafka.Writer {
	if !slices.Contains(os.Args, "safest") {
		return &kafka.Writer{Addr: kafka.TCP(broker), Topic: topic, AllowAutoTopicCreation: true}
	}
	// It has no idempotence. Its default of ten attempts can end before a failover does.
	return &kafka.Writer{
		Addr: kafka.TCP(broker), Topic: topic, AllowAutoTopicCreation: true,
		RequiredAcks: kafka.RequireAll, MaxAttempts: 60,
	}
}

func main() {
	writer := newWriter(os.Getenv("KAFKA_BOOTSTRAP_SERVERS"), cmp.Or(os.Getenv("TOPIC"), "transfers"))
	defer writer.Close()

	var sends sync.WaitGroup
	for transfer := 1; transfer <= 5; transfer++ {
		value := fmt.Appendf(nil, `{"transfer":%d}`, transfer)
		sends.Go(func() {
			err := writer.WriteMessages(context.Background(), kafka.Message{Key: []byte("account-0"), Value: value})
			fmt.Printf("transfer %d: %v\n", transfer, cmp.Or[any](err, "acknowledged"))
		})
		if slices.Contains(os.Args, "overlap") && transfer > 1 {
			time.Sleep(100 * time.Millisecond)
		} else {
			sends.Wait()
		}
	}
	sends.Wait()
}
