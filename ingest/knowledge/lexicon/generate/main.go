// Generate writes the lexicon packs into the current folder.
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"os"

	"procreason/ingest/knowledge/verbnet"
	"procreason/ingest/knowledge/wordnet"
)

func main() {
	wordNetDir := flag.String("wordnet", os.Getenv("WORDNET_DIR"), "folder of WordNet 3.0's database files")
	verbNetDir := flag.String("verbnet", os.Getenv("VERBNET_DIR"), "folder of VerbNet 3.3's XML files")
	flag.Parse()
	log.SetFlags(0)
	if err := generate(context.Background(), *wordNetDir, *verbNetDir); err != nil {
		log.Fatal(err)
	}
}

func generate(ctx context.Context, wordNetDir, verbNetDir string) error {
	if wordNetDir == "" || verbNetDir == "" {
		return errors.New("set WORDNET_DIR and VERBNET_DIR to the lexicons' folders; see docs/lexicons.md")
	}
	words, err := wordnet.Read(ctx, wordNetDir)
	if err != nil {
		return err
	}
	verbs, err := verbnet.Read(ctx, verbNetDir)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile("wordnet.pack", []byte(words.Pack()), 0o644),
		os.WriteFile("verbnet.pack", []byte(verbs.Pack()), 0o644),
	)
}
