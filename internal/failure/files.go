package failure

// fileSets are the failures of package os that other packages pass on.
type fileSets struct{ open Set }

func (b *book) addFiles() fileSets {
	failed := func(name, phrase, kind, op, errno string) Set {
		return b.add("file/"+name, phrase, "local."+kind, chain(pathError(op), errnoLink(errno)))
	}
	// Many calls share these, each with an Op of its own.
	anyOp := func(name, phrase, kind, errno string) Set {
		return b.add("file/"+name, phrase, "local."+kind, chain(layer(PathError, "", "open"), errnoLink(errno)))
	}
	rare := Union(b.spare("file/any-errno", pathError(""), anyErrno()), b.spare("file/any-text", pathError(""), Plain("")))
	refusal := b.spare("file/any-refusal", pathError(""), anyOf(Exist, FileClosed, Invalid, UnexpectedEOF))
	missing := anyOp("missing", "a missing file", "not-found", "ENOENT")
	open := Union(missing, rare, anyOp("not-directory", "a path through a file", "not-directory", "ENOTDIR"))
	exists := anyOp("exists", "a file that exists already", "exists", "EEXIST")
	full := failed("disk-full", "a full disk", "no-space", "write", "ENOSPC")
	directory := failed("is-directory", "a directory read as a file", "is-directory", "read", "EISDIR")
	notEmpty := failed("not-empty", "a directory that is not empty", "exists", "remove", "ENOTEMPTY")

	b.returns(Origin{Failures: open}, "os", "Open Stat Lstat ReadDir Chdir Chmod Chown Lchown Chtimes Truncate Readlink Create")
	b.returns(Origin{Failures: Union(open, refusal)}, "os", "OpenRoot CreateTemp MkdirTemp")
	b.returns(Origin{Failures: Union(open, exists)}, "os", "OpenFile Mkdir")
	b.returns(Origin{Failures: Union(open, notEmpty)}, "os", "Remove")
	b.returns(Origin{Failures: open.Minus(missing)}, "os", "MkdirAll RemoveAll")
	b.returns(Origin{Failures: Union(open, refusal)}, "os.Root", "Open OpenFile Create Stat Lstat Mkdir Remove")
	for _, scope := range []string{"os", "io/ioutil"} {
		b.returns(Origin{Failures: Union(open, directory)}, scope, "ReadFile")
		b.returns(Origin{Failures: Union(open, full)}, scope, "WriteFile")
	}
	b.returns(Origin{Failures: Union(open, refusal)}, "io/ioutil", "ReadDir TempFile TempDir")
	b.returns(Origin{Failures: open, Open: true}, "crypto/tls", "LoadX509KeyPair")

	b.returns(Origin{Failures: Union(
		b.add("link/missing", "a missing file", "local.not-found", chain(layer(LinkError, "", "rename"), errnoLink("ENOENT"))),
		b.spare("link/any-errno", layer(LinkError, "", ""), anyErrno()),
	)}, "os", "Rename Link Symlink")
	b.returns(Origin{Open: true, Failures: b.add("getwd/removed", "a removed working directory", "local.not-found",
		chain(syscallError("getwd"), errnoLink("ENOENT")))}, "os", "Getwd")

	inUse := Union(rare, refusal,
		b.add("file/closed", "a closed file", "local.closed", chain(pathError(""), StandardSentinel(FileClosed))),
		// A nil *os.File gives ErrInvalid.
		b.spare("file/any-misuse", anyOf(Invalid, "io.ErrShortWrite", "errors.")),
	)
	stalled := b.add("file/timeout", "a pipe that timed out", "local.timeout", chain(pathError(""), StandardSentinel(DeadlineExceeded)))
	eof := b.add("file/eof", "the end of a file", "other.other", chain(StandardSentinel(EOF)))
	b.add("file/short-read", "the end of a file", "other.other", chain(StandardSentinel(UnexpectedEOF)))
	b.streams[FileStream] = streamSets{
		Origin{Failures: Union(inUse, stalled, directory, eof)},
		Origin{Failures: Union(inUse, stalled, full)},
	}
	b.returns(b.streams[FileStream].read, "os.File", "ReadAt")
	b.returns(b.streams[FileStream].write, "os.File", "WriteAt WriteString")
	b.returns(Origin{Failures: inUse}, "os.File", "Close Sync Seek Truncate Stat")

	b.returns(Origin{Open: true, Failures: Union(
		failed("not-executable", "a program that cannot be run", "permission", "fork/exec", "EACCES"),
		b.add("exec/not-found", "a missing program", "local.not-found",
			chain(layer("*os/exec.Error", "", "exec"), StandardSentinel("os/exec.ErrNotFound")), bystander),
	)}, "os/exec.Cmd", "Run Start Output CombinedOutput")

	// System calls return a bare errno, which says nothing of its origin.
	b.library[SystemCall] = Origin{Failures: b.spare("syscall/any-errno", anyErrno())}
	return fileSets{open: open}
}

// addCopies lists the mixed chains of io.Copy between a socket and a file.
func (b *book) addCopies() {
	b.add("copy/download-reset", "a connection reset during a copy", "network.reset",
		chain(opError("writeto"), pathError("write"), syscallError("splice"), errnoLink("ECONNRESET")))
	b.add("copy/download-disk-full", "a disk that fills during a copy", "local.no-space",
		chain(opError("writeto"), pathError("write"), errnoLink("ENOSPC")), bystander)
	b.add("copy/upload-reset", "a connection reset during a copy", "network.reset",
		chain(pathError("read"), syscallError("sendfile"), errnoLink("ECONNRESET")))
	b.add("copy/relay-reset", "a connection reset during a copy", "network.reset",
		append(chain(opError("writeto")), socketErrno("readfrom", "splice", "ECONNRESET")...))
	b.add("copy/send-reset", "a connection reset during a copy", "network.reset",
		append(chain(opError("readfrom")), socketErrno("write", "write", "ECONNRESET")...))
	b.add("copy/reset", "a connection reset during a copy", "network.reset",
		append(chain(opError("writeto")), socketErrno("read", "read", "ECONNRESET")...))
}
