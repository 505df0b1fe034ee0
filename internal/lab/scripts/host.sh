# A host's first process. Usage: host.sh NAME GATEWAY PYTHON CONFINE [SHARED_FOLDER...]
name=$1 gateway=$2 python=$3 confine=$4
disk=$LAB/disk root=$LAB/disk/root

# copy_on_write FOLDER PLACE: the host sees FOLDER at PLACE, and its changes stay in memory.
copy_on_write() {
  local layer
  layer=$(mktemp -d -p "$disk")
  mkdir -p "$layer"/{upper,work} "$2"
  mount -t overlay /dev/sda1 -o "lowerdir=$1,upperdir=$layer/upper,workdir=$layer/work" "$2"
}

# empty PLACE MODE: hides what this machine has there.
empty() {
  local folder
  folder=$(mktemp -d -p "$disk")
  chmod "$2" "$folder"
  mkdir -p "$root$1"
  mount --bind "$folder" "$root$1"
}

# Ansible passes over a file system whose source is no device.
mount -t tmpfs -o size=100g /dev/sda1 "$disk"
copy_on_write / "$root"
empty /root 700
for place in /home /run /dev /opt /var /usr/local; do empty $place 755; done
empty /tmp 1777
mkdir -p "$root"/var/{log,lib/lab/{rpms,services}} "$root"/usr/local/{bin,sbin} "$root"/run/{sshd,cluster,systemd/system} "$root"/dev/{pts,shm}
mkdir -m 1777 "$root/var/tmp"
# By this folder Ansible knows systemd, and so takes its stand-in for the service module.
mkdir -p "$root/run/systemd/system"
ln -s ../run "$root/var/run"
# Mounted under /var, this machine's disk would count as the host's.
mount --bind "$LAB/cluster" "$root/run/cluster"
ln -s ../../../run/cluster "$root/var/lib/lab/cluster"
copy_on_write "${python%/bin/*}" "$root/opt/python"
for folder in "${@:5}"; do copy_on_write "$folder" "$root$folder"; done

cp -a /dev/{null,zero,full,random,urandom,tty,fd,stdin,stdout,stderr} "$root/dev"
mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
ln -s pts/ptmx "$root/dev/ptmx"
mount -t proc proc "$root/proc"
mount --bind -o ro "$root/proc/sys" "$root/proc/sys"
mount -t sysfs -o ro sysfs "$root/sys"
# The playbooks call a cloud's metadata service when the firmware names one.
if [ -d "$root/sys/devices/virtual/dmi" ]; then empty /sys/devices/virtual/dmi 755; fi

. "$LAB/scripts/centos.sh"

cp -r "$LAB"/home/{.ssh,.ansible} "$root/root"
cp "$LAB/home/.ssh/id_ed25519.pub" "$root/root/.ssh/authorized_keys"
rm -rf "$root"/etc/ssh/{ssh_host_*,ssh_config,sshd_config}
cp "$LAB/host_key" "$root/etc/ssh/ssh_host_ed25519_key"
cp "$LAB/scripts/sshd_config" "$root/etc/ssh"
mkdir -p "$root/etc/ssl/certs"
cp --remove-destination "$LAB/internet.crt" "$root/etc/ssl/certs/ca-certificates.crt"

hostname "$name"
ip link set lo up
cd "$root"
pivot_root . mnt
umount --lazy /mnt
$confine /usr/sbin/sshd -E /var/log/secure
for _ in {1..1000}; do
  [ -s /run/sshd.pid ] && break
  sleep 0.02
done
[ -s /run/sshd.pid ] || { cat /var/log/secure >&2; exit 1; }

echo ready
cat >/dev/null
