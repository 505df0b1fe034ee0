package cluster

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"originate/internal/fault"
	"originate/inventory"
	"originate/inventory/openshift"
	"originate/pinning"
)

// A cleaner returns an answer as it is to be written, or says what to type instead.
type cleaner func(string) (string, error)

// textOf binds a question to a string.
func textOf(q Question, field func(*Spec) *string, clean cleaner) *Question {
	q.get = func(s *Spec) string { return *field(s) }
	q.load = func(s *Spec, v inventory.Value) { *field(s) = v.Text() }
	q.set = func(s *Spec, answer string) (err error) {
		if answer != "" {
			if answer, err = clean(answer); err != nil {
				return err
			}
		}
		*field(s) = answer
		return nil
	}
	return &q
}

func secretOf(q Question, field func(*Spec) *string) *Question {
	q.Kind = Secret
	return textOf(q, field, plainText)
}

// numberOf binds a question to a number, of which 0 means the default.
func numberOf(q Question, field func(*Spec) *int, lowest, highest int) *Question {
	q.get = func(s *Spec) string {
		if *field(s) == 0 {
			return ""
		}
		return strconv.Itoa(*field(s))
	}
	q.load = func(s *Spec, v inventory.Value) { *field(s), _ = v.Int() }
	q.set = func(s *Spec, answer string) error {
		n, err := strconv.Atoi(answer)
		if answer != "" && (err != nil || n < lowest || n > highest) {
			return fault.Usage("%q is not a number from %d to %d", answer, lowest, highest).Hint("Type one, or nothing for %s.", q.blank(s))
		}
		*field(s) = n
		return nil
	}
	return &q
}

// listOf binds a question to a list of words.
func listOf(q Question, field func(*Spec) *[]string, clean cleaner) *Question {
	q.Kind = List
	q.get = func(s *Spec) string { return strings.Join(*field(s), "\n") }
	q.load = func(s *Spec, v inventory.Value) { *field(s) = openshift.Words(v.Decoded()) }
	q.set = func(s *Spec, answer string) error {
		var items []string
		for _, word := range words(answer) {
			item, err := clean(word)
			if err != nil {
				return err
			}
			if !slices.Contains(items, item) {
				items = append(items, item)
			}
		}
		*field(s) = items
		return nil
	}
	return &q
}

// choiceOf binds a question to a string. Unless q.get says otherwise, the first option is the default.
func choiceOf(q Question, field func(*Spec) *string) *Question {
	q.Kind = Choice
	if q.get == nil {
		q.get = func(s *Spec) string { return cmp.Or(*field(s), q.options(s)[0].Value) }
	}
	q.load = func(s *Spec, v inventory.Value) { *field(s) = v.Text() }
	q.set = func(s *Spec, answer string) error {
		value, err := pick(q.Options(s), answer)
		if err == nil {
			*field(s) = value
		}
		return err
	}
	return &q
}

// pick finds an option by its value or label.
func pick(options []Option, answer string) (string, error) {
	values := make([]string, len(options))
	for i, o := range options {
		if strings.EqualFold(answer, o.Value) || strings.EqualFold(answer, o.Label) {
			return o.Value, nil
		}
		values[i] = o.Value
	}
	return "", fault.Usage("%q is not on offer", answer).Hint("Choose one of: %s.", strings.Join(values, ", "))
}

func fixed(options ...Option) func(*Spec) []Option {
	return func(*Spec) []Option { return slices.Clone(options) }
}

func always(text string) func(*Spec) string { return func(*Spec) string { return text } }

// toggleFor binds a question to a Toggle, whose effective state on gives.
func toggleFor(q Question, field func(*Spec) *Toggle, on func(*Spec) bool) *Question {
	q.Kind = YesNo
	q.get = func(s *Spec) string { return either(on(s), "yes", "no") }
	q.load = func(s *Spec, v inventory.Value) { *field(s) = toggleOf(v.Bool()) }
	q.set = func(s *Spec, answer string) error {
		switch {
		case slices.Contains([]string{"yes", "y", "true", "on", "1"}, strings.ToLower(answer)):
			*field(s) = On
		case IsNo(answer):
			*field(s) = Off
		default:
			return fault.Usage("%q is neither yes nor no", answer).Hint("Type yes or no.")
		}
		return nil
	}
	return &q
}

// featureOf binds a question to a switch of the catalogue.
func featureOf(q Question, feature pinning.Feature) *Question {
	q.feature = feature
	q.direct = true
	q.variable = func(s *Spec) string {
		name, _ := s.release().Switch(feature)
		return name
	}
	q.applies = func(s *Spec) bool { return s.offers(feature) }
	return toggleFor(q, func(s *Spec) *Toggle { return s.Features.of(feature) }, func(s *Spec) bool { return s.has(feature) })
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
