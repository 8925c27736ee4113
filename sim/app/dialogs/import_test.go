package dialogs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"selforg/internal/settings"
	"selforg/sim/host/hosttest"
)

func (d *driver) showImport(history *ImportHistory, text string) {
	d.showDialog(NewImport(d.env, history, hosttest.WriteTestFile(d.t, d.env.Host, "table.csv", text)))
}

func (d *driver) assertTable(expected string) {
	d.t.Helper()
	table := d.env.Document.GetSelectedSettings().GetTable()
	if actual := fmt.Sprint(table.Columns, table.Rows, table.GetLabels()); actual != expected {
		d.t.Errorf("table = %s; expected %s", actual, expected)
	}
}

func TestImportQuestionIsAnsweredWithOneClick(t *testing.T) {
	d := newDriver(t, "som")
	d.showImport(&ImportHistory{}, "a;b\n1.234;5\n987;6\n")
	d.clickControls("suggestion/comma", "confirm")
	d.assertTable("[a b] [[1234 5] [987 6]] []")

	d.showImport(&ImportHistory{}, "1.5,2.5,0\n3.5,1.5,1\n2.5,3.5,1\n1.5,1.5,0\n3.5,3.5,0\n2.5,2.5,1\n")
	d.assertTextVisible("undecided")
	d.clickControls("suggestion/3", "confirm")
	if labels := d.env.Document.GetSelectedSettings().GetTable().GetLabels(); !slices.Equal(labels, strings.Split("011001", "")) {
		t.Errorf("labels = %q", labels)
	}
}

func TestImportCanBeReopenedWithOrWithoutItsFile(t *testing.T) {
	d, history := newDriver(t, "som"), &ImportHistory{}
	d.showImport(history, "x,sex\n1,f\nNA,m\n4,m\n")
	d.clickControls("confirm")
	d.assertTable("[x] [[1] [4]] [f m]")

	d.showDialog(ReopenImport(d.env, history))
	d.clickControls("missing", "column/1", "confirm")
	d.assertTable("[x sex=f sex=m] [[1 1 0] [2.5 0 1] [4 0 1]] []")

	d.showDialog(ReopenImport(d.env, &ImportHistory{}))
	d.assertTextVisible("one-hot features")
	d.clickControls("label", "menu/sex", "confirm")
	d.assertTable("[x] [[1] [2.5] [4]] [f m m]")
}

func TestImportShowsEveryRoleOfWideTable(t *testing.T) {
	d, names := newDriver(t, "som"), make([]string, 300)
	for k := range names {
		names[k] = fmt.Sprint("pixel", k)
	}
	names[150], names[299] = "user_id", "class"
	d.showImport(&ImportHistory{}, strings.Join(names, ",")+strings.Repeat("\n"+strings.Repeat("1,", 299)+"1", 3))
	for _, text := range []string{"user_id", "ignored: identifier", "148 more features", "146 more features"} {
		d.assertTextVisible(text)
	}
	d.clickControls("column/150", "confirm")
	if dimension := d.env.Document.GetSelectedSettings().GetTable().GetDimension(); dimension != 299 {
		t.Errorf("dimension = %d; expected 299", dimension)
	}
}

func TestImportReleasesHeldSliders(t *testing.T) {
	d, key := newDriver(t, "som"), "rate"+settings.OverrideSuffix
	if err := d.env.Document.ChangeSetting(key, settings.NewNumberValue(0.89)); err != nil {
		t.Fatal(err)
	}
	d.showImport(&ImportHistory{}, "a,b\n1,2\n4,3\n")
	d.clickControls("confirm")
	if value := d.env.Document.GetSelectedSettings().GetValue(key); value != settings.Off {
		t.Errorf("%s = %v; expected off", key, value)
	}
}
