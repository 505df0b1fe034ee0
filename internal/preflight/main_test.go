package preflight_test

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"slices"
	"testing"
	"time"

	"originate/internal/finding"
	"originate/internal/preflight"
	"originate/inventory"
	"originate/inventory/openshift"
)

// Preflight must run on a lab's control side, so the test binary starts itself there with a request.
type request struct {
	Inventory    string
	Purpose      preflight.Purpose
	Ignore       []string
	SudoPassword string
	Timeout      time.Duration
	// Agree accepts new keys and applies the offer.
	Agree bool
}

type outcome struct {
	Findings, Unmended finding.List
	Plan, Offer        string
	Steps, Harmless    json.RawMessage
	Keyless            []preflight.Keyless
	LockedKeys         []string
	NeedsSudoPassword  bool
	// Order lists the hosts as they answered.
	Order []string
}

func TestMain(m *testing.M) {
	if encoded := os.Getenv("PREFLIGHT_REQUEST"); encoded != "" {
		if err := serve(encoded); err != nil {
			log.Fatal(err)
		}
		return
	}
	m.Run()
}

func serve(encoded string) error {
	var req request
	if err := json.Unmarshal([]byte(encoded), &req); err != nil {
		return err
	}
	inv, err := inventory.Load(req.Inventory)
	if err != nil {
		return err
	}
	var order []string
	r, err := preflight.Run(context.Background(), openshift.Read(inv, nil), preflight.Options{
		Purpose: req.Purpose, Ignore: req.Ignore, SudoPassword: req.SudoPassword, Timeout: req.Timeout,
		Observe: func(row preflight.Row) {
			if row.Answered && !slices.Contains(order, row.Host) {
				order = append(order, row.Host)
			}
		},
	})
	if err == nil && req.Agree {
		if err = r.NewKeys.Accept(); err == nil && len(r.Offer) > 0 {
			err = r.Offer.Apply(req.Inventory)
		}
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(outcome{r.Findings, r.Unmended, r.Plan.String(), r.Offer.String(),
		r.Plan.Variables(), r.Plan.Harmless().Variables(), r.Keyless, r.LockedKeys, r.NeedsSudoPassword, order})
}
