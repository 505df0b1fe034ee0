topic: Packages and images
signatures:
- id: rpm-3-7-1-reports-3-10
  message: The origin 3.7.1-1 RPM is a bad build whose binaries call themselves 3.10.
  fix: Pin openshift_pkg_version=-3.7.2 with openshift_image_tag=v3.7.2. Remove the installed origin packages and /etc/ansible/facts.d/openshift.fact before running again.
  match: ['Unknown short_version 3\.10', 'You requested openshift_release v?3\.7 ... detected as origin-3\.10', 'v3\.10\.0-alpha\.0\+0a2d6a1']

- id: rpm-versions-mixed
  message: yum has mixed origin RPMs of different versions.
  why: origin-node 3.7.1-1 also provides tuned-profiles-origin-node, so yum pulls it into a 3.7.0 install. The unversioned openshift-origin repository does the same with 3.9.
  fix: Enable only the release's own repository, remove the mismatched packages, and pin openshift_pkg_version to the last build (-3.7.2 for 3.7).
  match: ['Requires:(origin|atomic-openshift|tuned-profiles)[a-z-]*(\(x86-64\))?= ... (Installed|Available|Installing|Removing):', 'Multiple minor versions of these packages', 'is obsoleted by origin']

- id: repository-offers-another-version
  message: The repositories offer another version than the one asked for.
  fix: Enable only the release's own repository, set openshift_release and openshift_pkg_version, and use that release's branch. If only Docker or Open vSwitch is newer, add package_version to openshift_disable_check. After an install of another version, delete /etc/ansible/facts.d/openshift.fact and Ansible's fact cache.
  match: ['which is not matched by the latest OpenShift RPM', 'available at a version that is higher than requested', 'is higher than the upgrade target version', 'is available, but ... or greater is required', 'Unknown short_version', 'no recommended version of', 'installed with an incorrect version', 'Detected OpenShift version ... does not match requested']
  weak: true

- id: centos-7-mirrors-gone
  message: CentOS 7's mirrors are gone; it reached end of life in June 2024.
  why: Before that date, or if no outside name resolves on the host, the same message means that its DNS or proxy is wrong.
  fix: Point base, updates and extras at vault.centos.org (originate prepare does). Set openshift_enable_origin_repo=False, and add the Origin repository's vault address in openshift_additional_repos.
  match: ['Cannot find a valid baseurl for repo:(base|extras|updates|centos)', 'Could not resolve host:mirrorlist\.centos\.org', 'Could not retrieve mirrorlist http://mirrorlist\.centos', 'mirror\.centos\.org/centos/7 ... (404|not found)']

- id: epel-url-gone
  message: The address from which the playbooks install EPEL no longer exists.
  fix: Set openshift_epel_rpm_url to the copy in Fedora's archive; originate check has the value.
  match: ['epel-release-latest-7 ... (404|not found|Failure downloading)', 'Failure downloading ... epel-release']

- id: host-cannot-resolve
  message: The host cannot resolve outside names.
  fix: Check the nameserver in its /etc/resolv.conf, and that dnsmasq runs and has an upstream server in /etc/dnsmasq.d. Behind a proxy, set it for yum and in openshift_http_proxy.
  match: ['curl#6 - Could not resolve host', 'urlopen error \[Errno -[23]\]']
  unless: ['mirrorlist\.centos\.org', '\.svc']

- id: repository-unreachable
  message: yum cannot read one of the host's repositories.
  fix: Run yum makecache on the host, then correct or disable that repository, or give yum its proxy. originate preflight tests each one.
  match: ['Cannot find a valid baseurl', 'Cannot retrieve (metalink|repository metadata)', 'No more mirrors to try', 'One of the configured repositories failed', 'Error getting data from at least one yum repository', 'repomd\.xml:\[Errno', 'Error with yum repository configuration', 'Failed to (download metadata|synchronize cache) for repo']
  weak: true

- id: package-signature-rejected
  message: yum does not trust a package's signature.
  fix: Give the repository its gpgkey in openshift_additional_repos; Origin's packages are signed by the CentOS PaaS SIG.
  match: ['Public key for ... is not installed', 'GPG key retrieval failed', 'Package ... \.rpm is not signed']

- id: yum-busy
  message: Another process holds yum's lock.
  fix: Wait for it, or stop yum-cron and PackageKit, and run again.
  match: ['yum lockfile is held by another', 'currently holding the yum lock', 'Existing lock /var/run/yum']

- id: subscription-missing
  message: The RHEL host is not subscribed to the repositories that it needs.
  fix: Register it with subscription-manager, and enable the server, extras and OpenShift repositories of the release.
  match: ['Unable to register host with Red Hat', 'Unable to find pool matching', 'There are no enabled repos', 'Either rhsub_(user|pass) or the']

- id: enterprise-packages-missing
  message: The host has no repository with the enterprise packages.
  fix: On CentOS, or without a subscription, set openshift_deployment_type=origin. On RHEL, attach the subscription and enable the release's rhel-7-server-ose repository; if it is enabled, check openshift_pkg_version.
  match: ['No package matching atomic-openshift[a-z0-9.*-]* found', 'No package atomic-openshift[a-z0-9.*-]* available', 'Package atomic-openshift[a-z0-9.*-]* not found']
  unless: ['atomic-openshift[a-z-]*(v\d|[a-z]3\.|-3\.1[^0-9.])']

- id: package-not-on-offer
  message: No enabled repository offers a package at the version asked for.
  why: The release's repository (for docker, extras) is missing or dead, prerequisites.yml was not run, the playbooks' branch asks for its own release, or openshift_pkg_version names a build that does not exist.
  fix: Compare yum list --showduplicates origin on the host with originate explain RELEASE, and use the playbooks' branch for that release. originate preflight checks the exact packages.
  match: ['No package matching ... found available', 'No package [a-z0-9.*-]+ available', 'Package (origin|atomic-openshift)[a-z0-9.*-]* not found', 'Not all of the required packages are available', 'Cannot install all of the necessary packages', 'No OpenShift version available', 'Unable to determine available OpenShift RPM version', 'Unable to find any OpenShift packages', 'Unable to install required packages on this host']
  unless: ['matching (origin|atomic-openshift)[a-z-]*(v\d|[a-z]3\.|-3\.1[^0-9.]|-4\.)', 'Package (origin|atomic-openshift)[a-z-]*(\.\d|v\d|[a-z]3\.)', 'matching atomic-openshift', 'package atomic-openshift[a-z0-9.*-]* (available|not found)']

- id: extras-repository-missing
  message: A package needs Docker or another package from the extras repository, and yum finds none that fits.
  fix: Enable extras on CentOS, or rhel-7-server-extras-rpms on RHEL, and check that yum.conf does not exclude the package.
  match: ['Error:Package: ... Requires:(docker|container-selinux|python-docker)']
  weak: true

- id: package-file-conflict
  message: Another installed package owns a file that the new one brings.
  fix: Remove the package that the message names last. For /usr/bin/kubectl that is kubectl or kubernetes-client.
  match: ['from install of ... conflicts with file from package', 'file /usr/bin/kubectl from install of']
  unless: ['docker-(ce|engine)']

- id: package-dependency-conflict
  message: yum cannot resolve a package's dependencies.
  fix: Run yum update on the host, and disable third-party repositories such as EPEL while installing.
  match: ['Error:Package: ... Requires:', 'Errors from dependency resolution', 'Transaction check error', 'Could not perform a yum update', 'Protected multilib versions', 'Incompatible versions of yum']
  weak: true

- id: registry-console-image-gone
  message: The registry console's image, cockpit/kubernetes, was deleted.
  fix: Set openshift_hosted_manage_registry_console=False and osm_use_cockpit=False.
  match: ['images are not available:(docker\.io/)?cockpit/kubernetes(:latest)? (Checked|Default)']

- id: image-gone-from-docker-hub
  message: The default images are gone from Docker Hub since October 2023.
  fix: For 3.11 use the tip of the playbooks, which takes them from quay.io. For older releases point oreg_url at a mirror.
  match: ['pull access denied for (docker\.io/)?openshift/', 'repository (docker\.io/)?openshift/[a-z-]+ not found']
  ruled_out: ['quay\.io/openshift/origin', 'openshift3/ose']

- id: skopeo-missing
  message: skopeo is not installed, so the check calls every image unavailable.
  fix: Install skopeo on the hosts, and run again.
  match: ['skopeo:(command not found|No such file)', 'failed to run command skopeo', 'dependencies are required in order to check Docker image']
  clues: ['seen:skopeo is not installed']
  with: ['images are not available', 'dependencies are required in order', 'skopeo:', 'command skopeo']

- id: image-tag-unknown
  message: The registry does not have the image at that tag.
  fix: Use the tag from originate explain RELEASE. Metrics and logging have tags of their own, such as openshift_metrics_image_version=v3.9.
  match: ['manifest for ... not found', 'manifest unknown', 'Tag [a-z0-9.-]+ not found in repository', 'Error:image [a-z0-9/:._-]+ not found']
  weak: true

- id: registry-rate-limit
  message: Docker Hub's limit on pulls has been reached.
  fix: Wait six hours, log in through openshift_additional_registry_credentials, or use a mirror.
  match: ['toomanyrequests', 'reached your pull rate limit']

- id: image-format-too-new
  message: Docker 1.13 cannot read the image's manifest.
  fix: Mirror the image in Docker's v2 format, with skopeo copy --format v2s2, or pin an older tag.
  match: ['missing signature key', 'unsupported (schema version|manifest media)']

- id: registry-not-trusted
  message: Docker does not trust the registry's certificate.
  fix: If it is valid for other names, issue it again with the one in use. Otherwise put its CA in /etc/docker/certs.d/REGISTRY, or list it in openshift_docker_insecure_registries. For Red Hat's registry on CentOS, redhat-ca.crt is a dangling link.
  match: ['server gave HTTP response to HTTPS client', 'redhat-ca\.crt:no such file', '/v2/:x509:', '/v1/_ping:x509:']

- id: registry-unreachable
  message: The hosts cannot reach the image registry, or too slowly for the check's time limit.
  fix: Try docker pull on a host, and set openshift_http_proxy or DNS as needed. If pulling works, add docker_image_availability to openshift_disable_check.
  match: ['/v2/:(dial tcp|net/http|proxyconnect)', '/v1/_ping:(dial tcp|net/http|proxyconnect)']
  clues: ['Failed connecting to:']

- id: images-unavailable
  message: Container images that the cluster needs could not be found or pulled.
  fix: Run docker pull for one of them on the host; originate preflight tests each image from there.
  match: ['required (container|Docker) images are not available', 'Failed to pull image', 'ImagePullBackOff', 'ErrImagePull', 'Back-off pulling image', 'Error pulling image', 'Unable to find image ... locally']
  task: ['image pre-pull', 'Pre-pull', 'Pull [a-z ]*image']
  wait: true
  candidates: [release-3-10-became-3-1, playbooks-of-another-release, image-gone-from-docker-hub, skopeo-missing, registry-unreachable, image-tag-unknown, registry-console-image-gone, registry-login-refused, registry-not-trusted, registry-rate-limit, image-format-too-new]
