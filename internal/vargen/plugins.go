package main

import (
	"regexp"
	"strings"
)

var (
	removedTable = regexp.MustCompile(`(?s)\nREMOVED_VARIABLES = \(.*?\n\)`)
	removedRow   = regexp.MustCompile(`\('(\w+)', '([^']*)'\)`)
	volumeStem   = regexp.MustCompile(`'(openshift_\w+_storage)'`)
	volumeSuffix = regexp.MustCompile(`str\(varname\) \+ '(_\w+)'`)
	foldedVolume = regexp.MustCompile(`^(openshift_\w+_storage)_kind$`)
)

// scanPlugin reads the Python that looks variables up by name.
func (r *release) scanPlugin(source string) {
	if !strings.Contains(r.file, "_plugins/") && !strings.Contains(r.file, "/openshift_checks/") {
		return
	}
	table := removedTable.FindString(source)
	for _, m := range removedRow.FindAllStringSubmatch(table, -1) {
		u := r.use(m[1])
		u.refused = true
		if settable.MatchString(m[2]) {
			u.replacement = m[2]
		}
	}
	if table != "" {
		source = strings.Replace(source, table, "", 1)
	}
	for _, m := range quotedName.FindAllStringSubmatch(source, -1) {
		if strings.HasPrefix(m[1], "openshift_") {
			r.read(m[1])
		}
	}
	for _, stem := range volumeStem.FindAllStringSubmatch(source, -1) {
		for _, suffix := range volumeSuffix.FindAllStringSubmatch(source, -1) {
			r.read(stem[1] + suffix[1])
		}
	}
}

// completeVolumes adds the keys of each volume that 3.6 and 3.7 walk as nested facts, where no full name is written.
func (r *release) completeVolumes() {
	if !r.folds {
		return
	}
	r.file = "roles/openshift_persistent_volumes/"
	stems := []string{"openshift_hosted_etcd_storage"}
	for name, u := range r.usages {
		if m := foldedVolume.FindStringSubmatch(name); m != nil && u.read {
			stems = append(stems, m[1])
		}
	}
	for _, stem := range stems {
		for key := range strings.FieldsSeq("kind host labels access_modes nfs_directory nfs_options volume_name volume_size create_pv create_pvc") {
			r.read(stem + "_" + key)
		}
	}
}
