package ingest

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
)

func TestRevisionFollowsPacksAndModels(t *testing.T) {
	sum, files := crc32.NewIEEE(), 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if ending := path.Ext(name); err != nil || ending != ".pack" && ending != ".model" {
			return err
		}
		if path.Base(name) == "vectors.model" { // used when answering, and in no stored fact
			return nil
		}
		data, err := os.ReadFile(name)
		sum.Write(data)
		files++
		return err
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d packs and models: %v", files, err)
	}
	number, _, _ := strings.Cut(revision, "-")
	if want := fmt.Sprintf("%s-%08x", number, sum.Sum32()); revision != want {
		t.Errorf("a pack or model has changed, and stores would keep the old facts: in ingest/builtin.go, set revision = %q", want)
	}
}
