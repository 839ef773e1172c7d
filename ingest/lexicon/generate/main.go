// Generate writes the lexicon packs into the current folder.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"procreason/ingest/wordnet"
)

func main() {
	wordNetDir := flag.String("wordnet", os.Getenv("WORDNET_DIR"), "folder of WordNet 3.0's database files")
	flag.Parse()
	net, err := wordnet.Read(context.Background(), *wordNetDir)
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile("wordnet.pack", []byte(net.Pack()), 0o644); err != nil {
		log.Fatal(err)
	}
}
