// Books each transfer that franz-go reads. Usage: go run ./worker [safest]
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	topic := cmp.Or(os.Getenv("TOPIC"), "transfers")
	booking, _ := time.ParseDuration(os.Getenv("BOOKING_MS") + "ms")
	safest := slices.Contains(os.Args, "safest")
	ctx := context.Background()

	options := []kgo.Opt{
		kgo.SeedBrokers(os.Getenv("KAFKA_BOOTSTRAP_SERVERS")),
		kgo.ConsumerGroup(topic + "-ledger"),
		kgo.ConsumeTopics(topic),
	}
	if safest {
		options = append(options, kgo.DisableAutoCommit(), kgo.BlockRebalanceOnPoll())
	}
	client, err := kgo.NewClient(options...)
	if err != nil {
		log.Fatal(err)
	}

	for {
		fetches := client.PollFetches(ctx)
		fetches.EachError(func(_ string, _ int32, err error) { log.Print(err) })
		for _, record := range fetches.Records() {
			time.Sleep(booking)
			fmt.Printf("booked %s\n", record.Value)
			if safest {
				if err := client.CommitRecords(ctx, record); err != nil {
					log.Print(err)
				}
			}
		}
		client.AllowRebalance()
	}
}
