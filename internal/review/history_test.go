package review_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func gitCommit(t *testing.T) {
	t.Helper()
	for _, line := range []string{"init -q", "add -A", "commit -qm saved"} {
		runGit(t, line)
	}
}

func dot(t *testing.T, ink string) string { return clitest.PNGText(t, clitest.Sketch(ink)) }

func lfsPointer(content string) string {
	return fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256([]byte(content)), len(content))
}

func TestDiffGitSeesATextureThatIsFoundSooner(t *testing.T) {
	clitest.InFolder(t, "fx/e.json", clitest.PixiDot, "fx/images/dot.png", dot(t, "R"))
	gitCommit(t)
	clitest.WriteFile(t, "fx/Dot.png", dot(t, "B"))
	expectExit(t, 1, "diff --git HEAD --size 8", "1 changed")
}

func TestDiffGitSaysWhatToFetchFromLFS(t *testing.T) {
	const triangle, model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 3 2 1\n", "emitters: [{burst: 1, model: m.obj}]"
	for _, c := range []struct{ effect, text, file, content, flags string }{
		{"e.json", clitest.PixiDot, "dot.png", dot(t, "R"), ""},
		{"e.yaml", fireEffect + "    texture: t.png", "t.png", dot(t, "R"), ""},
		{"e.yaml", model, "m.obj", triangle, ""},
		{"e.yaml", model, "m.mtl", "newmtl a\nKd 1 0 0\n", ""},
		{"e.yaml", fireEffect, "p.hex", "ff0000\n00ff00\n", " --palette p.hex"},
		{"e.yaml", "", "e.yaml", fireEffect, ""},
	} {
		line := "diff --git HEAD --size 8 --frames 2" + c.flags
		clitest.InFolder(t, "m.obj", "mtllib m.mtl\nusemtl a\n"+triangle, c.effect, c.text, c.file, lfsPointer(c.content+"\n"))
		gitCommit(t)
		clitest.WriteFile(t, c.file, lfsPointer(c.content))
		expectExit(t, 2, line, c.file+": it is a Git LFS pointer; run git lfs pull", "run git lfs fetch origin HEAD")
		clitest.WriteFile(t, c.file, c.content)
		expectExit(t, 2, line, c.file+": at HEAD it is a Git LFS pointer")
		sum := fmt.Sprintf("%x", sha256.Sum256([]byte(c.content+"\n")))
		clitest.WriteFile(t, filepath.Join(".git/lfs/objects", sum[:2], sum[2:4], sum), c.content+"\n")
		expectExit(t, 0, line, "1 equal")
		clitest.WriteFile(t, c.file, lfsPointer(c.content))
		expectExit(t, 2, line, "git lfs pull")
	}
}

func TestDiffGitInASparseCheckout(t *testing.T) {
	clitest.InFolder(t, "fx/a.yaml", fireEffect+"    texture: ../art/t.png", "fx/gone.yaml", fireEffect, "art/t.png", dot(t, "R"),
		"fx/e.json", clitest.PixiDot, "images/dot.png", dot(t, "R"), "far/b.yaml", fireEffect, "far/c.yaml", fireEffect)
	makeLink(t, "../fx/a.yaml", "far/link.yaml")
	gitCommit(t)
	clitest.WriteFile(t, "far/c.yaml", editedFire("orange", "blue"))
	gitCommit(t)
	for _, kind := range []string{"--sparse-index fx", "--no-sparse-index --no-cone /fx/ /far/b.yaml"} {
		runGit(t, "sparse-checkout set "+kind)
		if said := expectExit(t, 0, "diff --git HEAD", "6 equal"); strings.Contains(said, "glow") {
			t.Errorf("a texture was not found:\n%s", said)
		}
	}
	removeFile(t, "fx/gone.yaml")
	expectExit(t, 1, "diff --git HEAD^", "1 changed", "1 removed", "4 equal")
}

func TestDiffGitWithTheVariablesOfAHook(t *testing.T) {
	clitest.InFolder(t, "main/fx/a.yaml", fireEffect)
	top, _ := os.Getwd()
	t.Chdir("main")
	gitCommit(t)
	runGit(t, "worktree add -q ../linked")
	clitest.WriteFile(t, "../detached/fx/a.yaml", fireEffect)
	for _, c := range []struct{ folder, variables string }{
		{"linked/fx", "GIT_DIR=@/main/.git/worktrees/linked GIT_INDEX_FILE=@/main/.git/worktrees/linked/index"},
		{"main/fx", "GIT_DIR=.git GIT_INDEX_FILE=.git/index"},
		{"main/fx", "GIT_DIR=@/main/.git GIT_WORK_TREE=."},
		{"detached/fx", "GIT_DIR=../../main/.git GIT_WORK_TREE=.."},
	} {
		t.Run(c.folder, func(t *testing.T) {
			t.Chdir(filepath.Join(top, c.folder))
			for _, variable := range strings.Fields(c.variables) {
				name, value, _ := strings.Cut(variable, "=")
				t.Setenv(name, strings.Replace(value, "@", top, 1))
			}
			expectExit(t, 0, "diff --git HEAD", "1 equal")
		})
	}
}

func TestDiffGitFetchesOnlyWhatEffectsUse(t *testing.T) {
	clitest.InFolder(t)
	top, _ := os.Getwd()
	for _, ink := range []string{"R", "B"} {
		for name, text := range map[string]string{"fx/e.json": clitest.PixiDot, "fx/dot.png": dot(t, ink), "fx/other.png": dot(t, ink+"W"), "song.ogg": ink} {
			clitest.WriteFile(t, filepath.Join(top, "origin", name), text)
		}
		t.Chdir(filepath.Join(top, "origin"))
		gitCommit(t)
	}
	runGit(t, "config uploadpack.allowFilter true")
	runGit(t, "clone -q --no-local --filter=blob:none . ../clone")
	t.Chdir("../clone")
	runGit(t, "remote set-url origin ../nowhere")
	expectExit(t, 2, "diff --git HEAD^ --size 8", "fx/dot.png: git does not have")
	runGit(t, "remote set-url origin ../origin")
	expectExit(t, 1, "diff --git HEAD^ --size 8", "1 changed")
	if missing := strings.Count(runGit(t, "rev-list --objects --missing=print HEAD"), "?"); missing != 2 {
		t.Errorf("%d blobs are still on the server, want the 2 that no effect uses", missing)
	}
}
