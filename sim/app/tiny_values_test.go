package app

import "testing"

func TestImportDialogRejectsColumnWhoseSquaresUnderflow(t *testing.T) {
	d := launchScene(t, "som", "")
	d.dropFile(d.writeTestFile("tiny.csv", "a,b\n1.5,2.3e-170\n7.1,5.8e-170\n"))
	d.assertTextVisible("varies by only")
}
