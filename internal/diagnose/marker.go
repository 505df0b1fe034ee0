package diagnose

import (
	"bytes"
	"regexp"
	"slices"
	"sync"
)

// lineKind is what a line of Ansible's output begins.
type lineKind int

const (
	foreign lineKind = iota
	playBanner
	taskBanner
	recapBanner
	passed
	skipped
	failed
	retrying
	ignoring
	givingUp
	fatalError
	traceback
	warning
	summaryEntry
	stream    // a heading of the debug callback, within a result
	sshOutput // what -vvv shows of a call that may have failed
	chatter   // with whatever follows it
	filler    // one line
)

func isResult(kind lineKind) bool {
	return kind == passed || kind == skipped || kind == failed || kind == retrying
}

type marker struct {
	text string
	kind lineKind
}

// markers are recognised after a prefix too, commonest first.
var markers = []marker{
	{"skipping: [", skipped}, {"TASK [", taskBanner}, {"ok: [", passed}, {"changed: [", passed},
	{"FAILED - RETRYING: ", retrying}, {"PLAY [", playBanner}, {"RUNNING HANDLER [", taskBanner},
	{"fatal: [", failed}, {"failed: [", failed}, {"...ignoring", ignoring}, {"PLAY RECAP", recapBanner},
	{"[WARNING]: ", warning}, {"[DEPRECATION WARNING]: ", warning}, {"ERROR! ", fatalError},
	{"An exception occurred during task execution", traceback}, {"The full traceback is:", traceback},
}

// openers are too common as words to be sought anywhere but at the start of a line.
var openers = []marker{
	{"<", chatter}, {"task path: ", filler}, {"Using module file ", filler}, {"included: ", filler}, {"META: ", filler},
	{"Pipelining is enabled", filler}, {"skipping: no hosts", filler}, {"CHECK [", filler}, {"NO MORE HOSTS LEFT", givingUp},
	{"to retry, use: ", givingUp}, {"INSTALLER STATUS", filler}, {"This phase can be restarted", filler},
	{"Failure summary:", filler}, {"Pausing for ", chatter}, {"statically imported: ", filler}, {"statically included: ", filler},
	{"PLAYBOOK: ", chatter}, {"debug1: ", sshOutput}, {"debug2: ", sshOutput}, {"debug3: ", sshOutput},
	{"--- before", chatter}, {"@@ ", chatter}, {"=====", filler}, {"Escalation succeeded", filler},
	{"STDOUT:", stream}, {"STDERR:", stream}, {"MSG:", stream}, {"MODULE_STDERR:", stream}, {"MODULE_STDOUT:", stream},
}

func isStreamHeading(line string) bool { return slices.Contains(openers, marker{line, stream}) }

// classify says what a line without its indent begins, and how many bytes of prefix stand before that.
func classify(line []byte) (kind lineKind, at int) {
	const maxPrefix = 160
	for _, known := range [][]marker{markers, openers} {
		for _, m := range known {
			if startsWith(line, m.text) && (m.text != "<" || isConnectionChatter(line)) {
				if m.text == "<" && isFailedCall(line) {
					return sshOutput, 0
				}
				return m.kind, 0
			}
		}
	}
	if len(bytes.Trim(line, "* ")) == 0 || isTiming(line) {
		return filler, 0
	}
	head := line[:min(len(line), maxPrefix)]
	if quoted := bytes.IndexAny(head, `"{`); quoted >= 0 {
		head = head[:quoted]
	}
	for _, m := range markers {
		if at := bytes.Index(head, []byte(m.text)); at > 0 && (m.kind != failed && m.kind != passed || namesHost(line[at+len(m.text):])) {
			return m.kind, at
		}
	}
	if bytes.Contains(head, []byte("Host")) {
		if span := summaryStart().FindIndex(head); span != nil {
			return summaryEntry, span[0]
		}
	}
	return foreign, 0
}

var (
	summaryStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\d+\. +|^)Hosts?:(?:  |$)|\d\. Hosts?: `) })
	hostThenMore = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\w.:-]+(?: -> [^\]]+)?\](?:: [A-Z]+!| \(item=| =>|\s*$)`)
	})
)

// namesHost tells "failed: [node1] (item=..." from the "failed: [...]" in some other program's sentence.
func namesHost(rest []byte) bool { return hostThenMore().Match(rest[:min(len(rest), 300)]) }

// isConnectionChatter recognises -vvv's "<host> EXEC ...", and not a tag such as <pre>.
func isConnectionChatter(line []byte) bool {
	end := bytes.IndexByte(line, ' ')
	return end > 1 && line[end-1] == '>'
}

// isFailedCall recognises -vvv's "<host> (255, stdout, stderr)" with any status but 0.
func isFailedCall(line []byte) bool {
	_, rest, _ := bytes.Cut(line, []byte(" "))
	return len(rest) > 1 && rest[0] == '(' && isDigit(rest[1]) && rest[1] != '0'
}

// isTiming recognises the two kinds of line that the profile_tasks callback prints.
func isTiming(line []byte) bool {
	line = bytes.TrimRight(line, " *")
	n := len(line)
	if n > 5 && line[n-1] == 's' && isDigit(line[n-2]) && line[n-4] == '.' {
		return bytes.Contains(line, []byte("- ")) || bytes.Contains(line, []byte("  "))
	}
	return n > 12 && isDigit(line[n-1]) && line[n-4] == '.' && line[n-7] == ':' && bytes.Contains(line, []byte(")  "))
}
