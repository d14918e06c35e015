// Sends five transfers with franz-go, and reads them back.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	topic := flag.String("topic", "transfers", "the topic to write and read")
	flag.Parse()
	ctx := context.Background()

	client, err := kgo.NewClient(
		kgo.SeedBrokers(os.Getenv("KAFKA_BOOTSTRAP_SERVERS")),
		kgo.AllowAutoTopicCreation(),
		kgo.ConsumerGroup(*topic+"-ledger"),
		kgo.ConsumeTopics(*topic),
	)
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	for transfer := 1; transfer <= 5; transfer++ {
		value := fmt.Appendf(nil, `{"transfer":%d}`, transfer)
		record := &kgo.Record{Topic: *topic, Key: []byte("account-0"), Value: value}
		if err := client.ProduceSync(ctx, record).FirstErr(); err != nil {
			log.Fatal(err)
		}
	}

	for {
		fetches := client.PollFetches(ctx)
		fetches.EachError(func(_ string, _ int32, err error) { log.Print(err) })
		for _, record := range fetches.Records() {
			fmt.Printf("received %s\n", record.Value)
			if string(record.Value) == `{"transfer":5}` {
				return
			}
		}
	}
}
