package classifier

import (
	"runtime"
	"slices"
	"strconv"
	"syscall"
)

// An errnoRule gives the kind of an errno on a socket and on a file.
type errnoRule struct {
	errno        syscall.Errno
	name         string
	socket, file Kind
}

// never marks the side that an errno does not come from, whatever encloses it.
const never Kind = ""

var posixErrnos = []errnoRule{
	{syscall.ECONNREFUSED, "ECONNREFUSED", KindRefused, never},
	{syscall.ECONNRESET, "ECONNRESET", KindReset, never},
	{syscall.ENOENT, "ENOENT", KindUnreachable, KindNotFound},
	{syscall.EPIPE, "EPIPE", KindReset, KindBrokenPipe},
	{syscall.EACCES, "EACCES", KindOther, KindPermission},
	{syscall.EPERM, "EPERM", KindOther, KindPermission},
	{syscall.EEXIST, "EEXIST", KindOther, KindExists},
	{syscall.ETIMEDOUT, "ETIMEDOUT", KindTimeout, KindTimeout},
	{syscall.ENOTDIR, "ENOTDIR", KindUnreachable, KindNotDirectory},
	{syscall.ECONNABORTED, "ECONNABORTED", KindReset, never},
	{syscall.ENETRESET, "ENETRESET", KindReset, never},
	{syscall.ENETUNREACH, "ENETUNREACH", KindUnreachable, never},
	{syscall.ENETDOWN, "ENETDOWN", KindUnreachable, never},
	{syscall.EHOSTUNREACH, "EHOSTUNREACH", KindUnreachable, never},
	{syscall.EADDRINUSE, "EADDRINUSE", KindAddressInUse, never},
	{syscall.ENOTCONN, "ENOTCONN", KindClosed, never},
	{syscall.EMFILE, "EMFILE", never, KindTooManyFiles},
	{syscall.ENFILE, "ENFILE", never, KindTooManyFiles},
	{syscall.ENOSPC, "ENOSPC", never, KindNoSpace},
	{syscall.EDQUOT, "EDQUOT", never, KindNoSpace},
	{syscall.EISDIR, "EISDIR", never, KindIsDirectory},
	{syscall.ENOTEMPTY, "ENOTEMPTY", never, KindExists},

	// These have no kind of their own, but a summary gives their names.
	{syscall.EADDRNOTAVAIL, "EADDRNOTAVAIL", KindOther, never},
	{syscall.EAFNOSUPPORT, "EAFNOSUPPORT", KindOther, never},
	{syscall.EDESTADDRREQ, "EDESTADDRREQ", KindOther, never},
	{syscall.EISCONN, "EISCONN", KindOther, never},
	{syscall.EMSGSIZE, "EMSGSIZE", KindOther, never},
	{syscall.ENOBUFS, "ENOBUFS", KindOther, never},
	{syscall.ENOPROTOOPT, "ENOPROTOOPT", KindOther, never},
	{syscall.EPROTONOSUPPORT, "EPROTONOSUPPORT", KindOther, never},
	{syscall.EPROTOTYPE, "EPROTOTYPE", KindOther, never},
	{syscall.EROFS, "EROFS", never, KindOther},
	{syscall.EFBIG, "EFBIG", never, KindOther},
	{syscall.EXDEV, "EXDEV", never, KindOther},
	{syscall.ESTALE, "ESTALE", never, KindOther},
	{syscall.ENOMEM, "ENOMEM", never, KindOther},
	{syscall.EAGAIN, "EAGAIN", KindOther, KindOther},
	{syscall.EBADF, "EBADF", KindOther, KindOther},
	{syscall.EBUSY, "EBUSY", KindOther, KindOther},
	{syscall.EINTR, "EINTR", KindOther, KindOther},
	{syscall.EINVAL, "EINVAL", KindOther, KindOther},
	{syscall.EIO, "EIO", KindOther, KindOther},
	{syscall.ELOOP, "ELOOP", KindOther, KindOther},
	{syscall.ENAMETOOLONG, "ENAMETOOLONG", KindOther, KindOther},
	{syscall.ENODEV, "ENODEV", KindOther, KindOther},
	{syscall.ENOEXEC, "ENOEXEC", KindOther, KindOther},
	{syscall.ENOSYS, "ENOSYS", KindOther, KindOther},
	{syscall.ENOTSOCK, "ENOTSOCK", KindOther, KindOther},
	{syscall.ENOTSUP, "ENOTSUP", KindOther, KindOther},
	{syscall.ENOTTY, "ENOTTY", KindOther, KindOther},
	{syscall.ENXIO, "ENXIO", KindOther, KindOther},
	{syscall.ESPIPE, "ESPIPE", KindOther, KindOther},
	{syscall.ESRCH, "ESRCH", KindOther, KindOther},
}

// windowsErrnos holds what Windows really returns. There syscall.ECONNREFUSED
// and most of its kin are invented values that no system call produces.
var windowsErrnos = []errnoRule{
	{10061, "WSAECONNREFUSED", KindRefused, never},
	{1225, "ERROR_CONNECTION_REFUSED", KindRefused, never},
	{1234, "ERROR_PORT_UNREACHABLE", KindRefused, never},
	{10054, "WSAECONNRESET", KindReset, never},
	{10053, "WSAECONNABORTED", KindReset, never},
	{10052, "WSAENETRESET", KindReset, never},
	{64, "ERROR_NETNAME_DELETED", KindReset, never},
	{1236, "ERROR_CONNECTION_ABORTED", KindReset, never},
	{10050, "WSAENETDOWN", KindUnreachable, never},
	{10051, "WSAENETUNREACH", KindUnreachable, never},
	{10064, "WSAEHOSTDOWN", KindUnreachable, never},
	{10065, "WSAEHOSTUNREACH", KindUnreachable, never},
	{1231, "ERROR_NETWORK_UNREACHABLE", KindUnreachable, never},
	{1232, "ERROR_HOST_UNREACHABLE", KindUnreachable, never},
	{10060, "WSAETIMEDOUT", KindTimeout, never},
	{10048, "WSAEADDRINUSE", KindAddressInUse, never},
	{10057, "WSAENOTCONN", KindClosed, never},
	{10058, "WSAESHUTDOWN", KindClosed, never},
	{11001, "WSAHOST_NOT_FOUND", KindDNS, never},
	{11002, "WSATRY_AGAIN", KindDNS, never},
	{11003, "WSANO_RECOVERY", KindDNS, never},
	{11004, "WSANO_DATA", KindDNS, never},
	{10013, "WSAEACCES", KindOther, never},
	{10022, "WSAEINVAL", KindOther, never},
	{10040, "WSAEMSGSIZE", KindOther, never},
	{10047, "WSAEAFNOSUPPORT", KindOther, never},
	{10049, "WSAEADDRNOTAVAIL", KindOther, never},
	{10055, "WSAENOBUFS", KindOther, never},

	{10024, "WSAEMFILE", never, KindTooManyFiles},
	{4, "ERROR_TOO_MANY_OPEN_FILES", never, KindTooManyFiles},
	{39, "ERROR_HANDLE_DISK_FULL", never, KindNoSpace},
	{112, "ERROR_DISK_FULL", never, KindNoSpace},
	{1295, "ERROR_DISK_QUOTA_EXCEEDED", never, KindNoSpace},
	{80, "ERROR_FILE_EXISTS", never, KindExists},
	{183, "ERROR_ALREADY_EXISTS", never, KindExists},
	{145, "ERROR_DIR_NOT_EMPTY", never, KindExists},
	{267, "ERROR_DIRECTORY", never, KindNotDirectory},
	{1314, "ERROR_PRIVILEGE_NOT_HELD", never, KindPermission},
	{32, "ERROR_SHARING_VIOLATION", never, KindOther},

	{2, "ERROR_FILE_NOT_FOUND", KindUnreachable, KindNotFound},
	{3, "ERROR_PATH_NOT_FOUND", KindUnreachable, KindNotFound},
	{53, "ERROR_BAD_NETPATH", KindUnreachable, KindNotFound},
	{5, "ERROR_ACCESS_DENIED", KindOther, KindPermission},
	{109, "ERROR_BROKEN_PIPE", KindReset, KindBrokenPipe},
	{232, "ERROR_NO_DATA", KindReset, KindBrokenPipe},
	{121, "ERROR_SEM_TIMEOUT", KindTimeout, KindTimeout},
}

// errnos holds the rules of this system. Where two names share a number, the
// first wins.
var errnos = func() []errnoRule {
	if runtime.GOOS == "windows" {
		return slices.Concat(windowsErrnos, posixErrnos)
	}
	return slices.Concat(posixErrnos, unixErrnos)
}()

// findErrno returns nil if errno has no rule. A search beats a map here: the
// table is short, and the common errnos come early.
func findErrno(rules []errnoRule, errno syscall.Errno) *errnoRule {
	for i := range rules {
		if rules[i].errno == errno {
			return &rules[i]
		}
	}
	return nil
}

var unlistedErrno = errnoRule{socket: KindOther, file: KindOther}

// visitErrno records errno, whose rule is nil if it has none.
func (v *verdict) visitErrno(errno syscall.Errno, rule *errnoRule) {
	if rule == nil {
		rule = &unlistedErrno
	}
	v.errno = errno
	switch {
	case rule.socket == never:
		v.decide(local(rule.file))
	case v.scope == inLookup:
		v.decide(network(KindDNS))
	case rule.file == never, v.scope == onSocket,
		// Of sendfile's two ends, only the socket breaks.
		v.scope == inSendfile && rule.socket == KindReset,
		// A kernel times out on a file only if a file call says so.
		v.scope != onFile && rule.socket == KindTimeout:
		v.decide(network(rule.socket))
	default:
		v.decide(local(rule.file))
	}
}

func errnoName(errno syscall.Errno) string {
	if rule := findErrno(errnos, errno); rule != nil {
		return rule.name
	}
	return "errno " + strconv.FormatUint(uint64(errno), 10)
}
