package editor

import (
	"fmt"

	"originate/inventory/cluster"
	"originate/pinning"
)

const releaseFlag, versionsID = "release", "versions"

func releaseQuestion() *cluster.Question {
	return section(func(s *cluster.Section) bool { return s.Questions[0].Flag == releaseFlag }).Questions[0]
}

// Refinement returns the exact-versions section for the question of the release, and nil for any other.
func Refinement(q *cluster.Question) *cluster.Section {
	if q.Flag != releaseFlag {
		return nil
	}
	return section(func(s *cluster.Section) bool { return s.ID == versionsID })
}

// otherSeries returns the series of an exact version that is not of the chosen release, or else nothing.
func otherSeries(spec *cluster.Spec, q *cluster.Question, answer string) string {
	if q.Kind != cluster.Text || SectionOf(q).ID != versionsID {
		return ""
	}
	if v, err := pinning.Parse(answer); err == nil && v.Series != releaseQuestion().Get(spec) {
		return v.Series
	}
	return ""
}

// ReleaseSwitch says that an exact version has taken the release with it, and is empty if none has.
func ReleaseSwitch(before, after *cluster.Spec) string {
	was, now := releaseQuestion().Get(before), releaseQuestion().Get(after)
	if was == now {
		return ""
	}
	return fmt.Sprintf("This version switches the release from %s to %s.", was, now)
}
