# Makes $root a healthy CentOS 7 host, ready to install on. Part of host.sh.
cd "$root"

rm -rf etc/{os-release,debian_version,lsb-release,hosts,hostname,resolv.conf,machine-id,docker,ansible,origin} \
  usr/lib/os-release usr/bin/{apt,apt-get,dpkg,lsb_release,dnf}
mkdir -p etc/{yum.repos.d,sysconfig/network-scripts,containers,docker,iscsi,dnsmasq.d,exports.d,haproxy,tmpfiles.d,sysctl.d,modules-load.d} \
  etc/{rhsm/ca,selinux,systemd/system,NetworkManager/{conf.d,dispatcher.d},pki/{tls,rpm-gpg,ca-trust/source/anchors}} \
  usr/lib/lab usr/libexec/iptables
printf '%s\n' 'NAME="CentOS Linux"' 'ID="centos"' 'ID_LIKE="rhel fedora"' 'VERSION_ID="7"' 'PRETTY_NAME="CentOS Linux 7 (Core)"' >etc/os-release
echo 'CentOS Linux release 7.9.2009 (Core)' | tee etc/redhat-release >etc/centos-release
printf '%s\n' SELINUX=enforcing SELINUXTYPE=targeted >etc/selinux/config
printf '%s\n' '[main]' exclude= >etc/yum.conf
printf '%s\n' '[base]' name=Base 'baseurl=https://vault.centos.org/7.9.2009/os/$basearch/' \
  '[extras]' name=Extras 'baseurl=https://vault.centos.org/7.9.2009/extras/$basearch/' >etc/yum.repos.d/CentOS-Base.repo
cp /etc/ssl/openssl.cnf etc/pki/tls
touch etc/sysconfig/nfs etc/exports

echo "$name" >etc/hostname
echo '127.0.0.1 localhost localhost.localdomain' >etc/hosts
echo "nameserver $gateway" >etc/resolv.conf
sed -i 's/^hosts:.*/hosts: files dns/' etc/nsswitch.conf
tr -d - </proc/sys/kernel/random/uuid >etc/machine-id
printf '%s\n' etcd:x:1990:1990::/var/lib/etcd:/sbin/nologin nfsnobody:x:1991:1991::/var/lib/nfs:/sbin/nologin >>etc/passwd
printf '%s\n' etcd:x:1990: nfsnobody:x:1991: >>etc/group
# sshd refuses even a key to an account whose password is locked.
sed -i 's/^root:[^:]*/root:*/' etc/shadow

# The hardware. A test rewrites these files in place to pose as a smaller machine.
sed -E 's/^(MemTotal:) +[0-9]+/\1 16777216/' /proc/meminfo >var/lib/lab/meminfo
printf 'processor : %d\n' 0 1 2 3 >var/lib/lab/cpuinfo
mount --bind var/lib/lab/meminfo proc/meminfo
mount --bind var/lib/lab/cpuinfo proc/cpuinfo

for package in NetworkManager chrony iproute openssl python skopeo tar; do echo 1.0-1.el7 >var/lib/lab/rpms/$package; done
touch var/lib/lab/services/{NetworkManager,chronyd,sshd}

cp "$(command -v curl)" usr/lib/lab/curl
idle=(yum crictl skopeo iptables timedatectl chronyc journalctl swapoff mpathconf modprobe setsebool restorecon semanage
  update-ca-trust sysctl reboot shutdown)
programs=("$LAB"/standins/bin/*)
hidden=("${idle[@]}" "${programs[@]##*/}" oadm openshift python python2)
rm -f "${hidden[@]/#/usr/bin/}" "${hidden[@]/#/usr/sbin/}"
cp "${programs[@]}" usr/bin
printf '#!/bin/sh\n' | tee "${idle[@]/#/usr/bin/}" usr/sbin/{iptables,sysctl} >usr/libexec/iptables/iptables.init
chmod +x "${idle[@]/#/usr/bin/}" usr/sbin/{iptables,sysctl} usr/libexec/iptables/iptables.init
# The playbooks take a /usr/bin/oc for an installed cluster, so it gets there only with its package.
mv usr/bin/oc usr/sbin
ln -s "/opt/python/bin/${python##*/}" usr/bin/python
ln -s python usr/bin/python2
# Mitogen starts Python under another name, so that it looks for its library where CentOS has it.
rm -rf usr/lib/python2.7
ln -s /opt/python/lib/python2.7 usr/lib/python2.7
cp -r "$LAB"/standins/python/* opt/python/lib/python2.7/site-packages
