package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// The messages of the GOCACHEPROG protocol; see go doc cmd/go/internal/cacheprog.
type (
	cacheRequest struct {
		ID                 int64
		Command            string
		ActionID, OutputID []byte
		BodySize           int64
	}
	cacheResponse struct {
		ID            int64
		KnownCommands []string `json:",omitempty"`
		Miss          bool
		OutputID      []byte
		Size          int64
		DiskPath      string
	}
)

// cacheProgMain is a GOCACHEPROG whose shared store is the directory in its argument.
func cacheProgMain() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	response := cacheResponse{KnownCommands: []string{"get", "put"}}
	for out.Encode(response) == nil && in.More() {
		var err error
		if response, err = serveCache(os.Args[1], in); err != nil {
			log.Fatal(err)
		}
	}
}

func serveCache(store string, in *json.Decoder) (cacheResponse, error) {
	var request cacheRequest
	if err := in.Decode(&request); err != nil {
		return cacheResponse{}, err
	}
	action := filepath.Join(store, fmt.Sprintf("action-%x", request.ActionID))
	output := func(id []byte) string { return filepath.Join(store, fmt.Sprintf("output-%x", id)) }

	if request.Command == "put" {
		var body []byte
		if request.BodySize > 0 {
			if err := in.Decode(&body); err != nil {
				return cacheResponse{}, err
			}
		}
		if err := atomicwriter.WriteFile(output(request.OutputID), body, 0o644); err != nil {
			return cacheResponse{}, err
		}
		return cacheResponse{ID: request.ID, DiskPath: output(request.OutputID)}, atomicwriter.WriteFile(action, request.OutputID, 0o644)
	}

	id, err := os.ReadFile(action)
	if err != nil {
		return cacheResponse{ID: request.ID, Miss: true}, nil
	}
	info, err := os.Stat(output(id))
	if err != nil {
		return cacheResponse{}, err
	}
	return cacheResponse{ID: request.ID, OutputID: id, Size: info.Size(), DiskPath: output(id)}, nil
}
