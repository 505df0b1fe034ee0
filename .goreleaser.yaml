version: 2
project_name: originate

before:
  hooks:
    - sh -ec 'mkdir -p .completions; for shell in bash zsh fish; do go run ./cmd/originate completion $shell >.completions/originate.$shell; done'

builds:
  - main: ./cmd/originate
    env: [CGO_ENABLED=0]
    goos: [linux, darwin]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"

archives:
  - files:
      - LICENSE
      - README.md
      - docs
      - {src: .completions/*, dst: completions}

nfpms:
  - formats: [deb, rpm]
    description: Installs OpenShift 3.x with the openshift-ansible playbooks.
    maintainer: The originate maintainers
    license: Apache-2.0
    overrides:
      deb: {dependencies: [openssh-client]}
      rpm: {dependencies: [openssh-clients]}
    # CentOS 7's rpm cannot read zstd.
    rpm: {compression: gzip}
    contents:
      - {src: docs/originate.1, dst: /usr/share/man/man1/originate.1}
      - {src: LICENSE, dst: /usr/share/doc/originate/LICENSE}
      - {src: .completions/originate.bash, dst: /usr/share/bash-completion/completions/originate}
      - {src: .completions/originate.fish, dst: /usr/share/fish/vendor_completions.d/originate.fish}
      - {src: .completions/originate.zsh, dst: /usr/share/zsh/vendor-completions/_originate, packager: deb}
      - {src: .completions/originate.zsh, dst: /usr/share/zsh/site-functions/_originate, packager: rpm}

changelog:
  disable: true
