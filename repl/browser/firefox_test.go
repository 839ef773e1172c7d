package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// firefoxSettings let Marionette choose a port, and keep the browser off the network.
const firefoxSettings = `
user_pref("marionette.port", 0);
user_pref("general.smoothScroll", false);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("app.normandy.enabled", false);
user_pref("app.update.enabled", false);
user_pref("browser.region.network.url", "");
user_pref("browser.safebrowsing.malware.enabled", false);
user_pref("browser.safebrowsing.phishing.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.startup.page", 0);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("extensions.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("toolkit.telemetry.enabled", false);
`

// firefox is a window of Firefox, driven by its Marionette protocol: JSON over TCP, each message after its length.
type firefox struct {
	*testing.T
	conn    net.Conn
	replies *bufio.Reader
}

func newFirefox(t *testing.T) firefox {
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("no firefox-esr on PATH: install it to test the drawing in Firefox")
	}
	profile := t.TempDir()
	must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600))
	process := exec.Command(path, "--headless", "--marionette", "--no-remote", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile, "MOZ_DISABLE_NONLOCAL_CONNECTIONS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	// Its child processes hold this pipe too, so Wait also waits for them to stop writing to the profile.
	process.Stderr, process.WaitDelay = new(strings.Builder), patience
	must(t, process.Start())
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	var port []byte
	for start := time.Now(); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); time.Since(start) > 4*patience {
			t.Fatal("Firefox did not start")
		}
	}
	conn, err := net.Dial("tcp", net.JoinHostPort("127.0.0.1", strings.TrimSpace(string(port))))
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	f := firefox{t, conn, bufio.NewReader(conn)}
	f.read() // its greeting
	f.call("WebDriver:NewSession", `{}`)
	return f
}

func (f firefox) read() []byte {
	f.Helper()
	must(f, f.conn.SetDeadline(time.Now().Add(4*patience)))
	var length int
	_, err := fmt.Fscanf(f.replies, "%d:", &length)
	must(f, err)
	message := make([]byte, length)
	_, err = io.ReadFull(f.replies, message)
	must(f, err)
	return message
}

// call sends a command with its parameters as JSON, and returns the value of its result.
func (f firefox) call(command, parameters string) string {
	f.Helper()
	message := fmt.Sprintf(`[0, 1, %q, %s]`, command, parameters)
	_, err := fmt.Fprintf(f.conn, "%d:%s", len(message), message)
	must(f, err)
	var reply [4]json.RawMessage // its type, its number, an error and the result
	var result struct{ Value json.RawMessage }
	must(f, json.Unmarshal(f.read(), &reply))
	if string(reply[2]) != "null" {
		f.Fatalf("%s %s: %s", command, parameters, reply[2])
	}
	must(f, json.Unmarshal(reply[3], &result))
	return string(result.Value)
}

func (f firefox) open(url string) {
	f.Helper()
	f.call("WebDriver:Navigate", fmt.Sprintf(`{"url": %q}`, url))
}

func (f firefox) click(selector string) {
	f.Helper()
	element := f.call("WebDriver:FindElement", fmt.Sprintf(`{"using": "css selector", "value": %q}`, selector))
	f.call("WebDriver:PerformActions", `{"actions": [{"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": 0, "y": 0, "origin": `+element+
		`}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`)
}

func (f firefox) press(keys string) {
	f.Helper()
	for _, key := range keys {
		code := map[string]string{kb.Tab: `"\uE004"`, kb.Enter: `"\uE006"`}[string(key)]
		f.call("WebDriver:PerformActions", `{"actions": [{"type": "key", "id": "keys", "actions": [{"type": "keyDown", "value": `+code+`}, {"type": "keyUp", "value": `+code+`}]}]}`)
	}
}

func (f firefox) until(condition string) {
	f.Helper()
	waitFor(f.T, condition, func(script string) bool {
		return f.call("WebDriver:ExecuteScript", fmt.Sprintf(`{"script": %q, "args": []}`, "return "+script)) == "true"
	})
}

func TestTheDrawingKeepsScrollAndFocusInFirefox(t *testing.T) {
	f, home := newFirefox(t), writersSite(t)
	for _, width := range []int{500, laptop} { // its window can be no narrower
		f.call("WebDriver:SetWindowRect", fmt.Sprintf(`{"width": %d, "height": 700}`, width))
		expandNeighbours(f, home)
	}
}
