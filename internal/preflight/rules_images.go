package preflight

import (
	"slices"
	"strings"
)

// outcome is what came of asking for an image. Later ones are nearer to having it.
type outcome int

const (
	unasked outcome = iota
	unreachable
	denied
	absent
	tooNew
	available
)

func outcomeOf(answer imageAnswer, asked bool) outcome {
	switch {
	case !asked:
		return unasked
	case answer.status == "200" && strings.Contains(answer.detail, "vnd.oci."):
		return tooNew
	case answer.status == "200":
		return available
	case answer.status == "404":
		return absent
	case answer.status == "401", answer.status == "403":
		return denied
	}
	return unreachable
}

// imagesThat returns the images with one outcome, with their registries and the last answer.
func (h *host) imagesThat(wanted outcome) (references, registries []string, answer imageAnswer) {
	if slices.Contains(h.facts.missingTools, "curl") {
		return nil, nil, answer
	}
	for _, query := range h.images {
		if slices.ContainsFunc(h.facts.pulled, func(have string) bool { return strings.HasSuffix("/"+have, "/"+query.reference) }) {
			continue
		}
		best := slices.MaxFunc(query.places, func(a, b imagePlace) int { return int(h.outcomeAt(a) - h.outcomeAt(b)) })
		if h.outcomeAt(best) == wanted {
			references, registries, answer = append(references, query.reference), append(registries, best.registry), h.facts.images[best.String()]
		}
	}
	slices.Sort(registries)
	return references, slices.Compact(registries), answer
}

func (h *host) outcomeAt(place imagePlace) outcome {
	answer, asked := h.facts.images[place.String()]
	return outcomeOf(answer, asked)
}

// speaksForImages keeps what is the same for every host to the one that asked for all images.
func (h *host) speaksForImages() bool { return h == h.first || h.options.Purpose == Scale }

func imageRules() []rule {
	const neverStarts = "Pods that need the image never start, and the playbooks wait for them until they give up."
	return []rule{{
		id: "registry-unreachable", area: Images, summary: "A host cannot reach an image registry", why: neverStarts,
		judge: func(h *host, found report) {
			if images, registries, answer := h.imagesThat(unreachable); len(images) > 0 {
				evidence := answer.detail
				if answer.status != "" {
					evidence = "HTTP status " + answer.status
				}
				found("This host gets no answer from %s.", some(registries)).quoting(evidence).onlyWarnIf(answer.status == "429").
					fix("Check the host's way out, and openshift_https_proxy. A registry with a certificate of your own needs its CA in " +
						"/etc/docker/certs.d, and one without TLS a place in openshift_docker_insecure_registries.")
			}
		},
	}, {
		id: "image-missing", area: Images, summary: "A registry does not have a required image at its tag", why: neverStarts,
		judge: func(h *host, found report) {
			if images, _, _ := h.imagesThat(absent); len(images) > 0 && h.speaksForImages() {
				found("The registry does not have %s.", some(images)).quoting(moreThanNamed(images)...).
					fix("Check openshift_image_tag and oreg_url. 'originate explain %s --images' lists what a mirror must hold.", h.cluster.Release.Name)
			}
		},
	}, {
		id: "image-denied", area: Images, summary: "A registry refuses a required image", why: neverStarts,
		judge: func(h *host, found report) {
			if images, registries, _ := h.imagesThat(denied); len(images) > 0 && h.speaksForImages() {
				// A login that only Ansible can read may well be right.
				untried := h.registryLogin(registries[0]) == "" && h.value("oreg_auth_password").IsSet()
				found("The registry refuses %s. Public registries answer so for an image that has been removed, too.", some(images)).
					quoting(moreThanNamed(images)...).onlyWarnIf(untried).
					fix("If %s needs a login, set or correct oreg_auth_user and oreg_auth_password. Otherwise point oreg_url at a mirror that has the images.", some(registries))
			}
		},
	}, {
		id: "image-format", area: Images, summary: "An image is stored in a format that Docker 1.13 cannot pull",
		why: "The pull fails with 'missing signature key'.",
		judge: func(h *host, found report) {
			if images, _, _ := h.imagesThat(tooNew); len(images) > 0 && h.speaksForImages() && !h.value("openshift_use_crio_only").Bool() {
				found("The registry holds %s in OCI format.", some(images)).quoting(moreThanNamed(images)...).fix("Copy them again with: skopeo copy --format v2s2")
			}
		},
	}}
}

// moreThanNamed is the whole of a list that a message has cut short.
func moreThanNamed(items []string) []string {
	if some(items) == strings.Join(items, ", ") {
		return nil
	}
	return items
}
