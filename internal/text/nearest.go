package text

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidates that are the fewest slips from word, and at most limit, for "did you mean".
// Case is ignored, and two letters that have changed places count as one slip.
func Nearest(word string, candidates iter.Seq[string], limit int) (nearest []string, slips int) {
	word = strings.ToLower(word)
	letters := letterCounts(word)
	for candidate := range candidates {
		if len(candidate) > len(word)+limit || len(candidate) < len(word)-limit {
			continue
		}
		lower := strings.ToLower(candidate)
		strays := strayLetters(letters, lower)
		if strays > 2*limit { // far cheaper than the distance, and rules out nearly all
			continue
		}
		distance := levenshtein.ComputeDistance(word, lower)
		if distance == 2 && strays == 0 {
			distance = 1
		}
		if distance < limit {
			nearest, limit = nil, distance
		}
		if distance == limit {
			nearest = append(nearest, candidate)
		}
	}
	return nearest, limit
}

func letterCounts(word string) (counts [64]int16) {
	for i := range len(word) {
		counts[word[i]%64]++
	}
	return counts
}

// strayLetters counts the letters that only one of two words has.
func strayLetters(counts [64]int16, word string) (strays int) {
	for i := range len(word) {
		counts[word[i]%64]--
	}
	for _, n := range counts {
		strays += int(max(n, -n))
	}
	return strays
}

// List words items as "a", "a and b" or "a, b and c", with the given conjunction.
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
