package importer

import (
	"regexp"
	"strings"
)

// Names are supporting evidence. Only isLabelName and isIdentifierName suffice without evidence from the values.

var (
	labelNamePattern = regexp.MustCompile(`^(?i:label|class|target|类别|标签):?$`)
	// classNamePattern matches the last word of names such as "species", "wine_type" and "class id".
	classNamePattern = regexp.MustCompile(
		`(?i)(^|[ _.-])(labels?|class(es|e)?|klasse|clase|targets?|species|type|typ|tipo|kind|categor(y|ie|ia)|` +
			`kategorie|group|gruppe|cluster|variety|sorte|cultivar|genus|outcome|diagnosis|digit)([ _.-]?(id|no|code|name))?$|` +
			`(类别|類別|标签|標籤|类型|種類|种类|品种|分类|分類|组别|班级|クラス|ラベル|класс)$`)
	noteNamePattern = regexp.MustCompile(`^(?i:notes?|comments?|remarks?|备注|说明)$`)

	exactIdentifierNamePattern = regexp.MustCompile(`^(?i:id|index|idx|no\.?|#|row|rownames|unnamed: 0|学号|编号|序号):?$`)
	// identifierSuffixPattern matches "Student ID", "user_id" and "PassengerId", but not "acid" or "ACID".
	identifierSuffixPattern = regexp.MustCompile(`([ _.-](?i:id)|[a-z]I[Dd]|\p{Han}(?i:id)|学号|编号|序号)$`)
	// codeNamePattern matches "S.No", "StudentNo" and "Sample code number", but not "number of rooms".
	codeNamePattern = regexp.MustCompile(`((^|[ _./-])(?i:no|nr|num|number|code|key|serial|sn|zip|phone)|[a-z](No|Nr|Number|Code|Key)|` +
		`(?i:nummer)|^unit|[号號码碼#№]|번호)\.?$`)
	// axisNamePattern matches the names of variables that are often sampled at consecutive integers.
	axisNamePattern = regexp.MustCompile(
		`(?i)^([a-hk-mo-z]\d*|(time|year|month|week|day|hour|minute|second|age|step|epoch|rooms|score)s?\b.*)$|` +
			`时间|年|月|天数`)
	// genericNamePattern matches the names that programs generate for a headerless table.
	genericNamePattern = regexp.MustCompile(`^(?i:v|var|col|column)?[ _]?\d{1,3}$`)

	summaryNamePattern = regexp.MustCompile(
		`(?i)\b((sub|grand )?totals?|sum|summe|gesamt|mean|average|avg|median|sd|std|stdev|var|variance|` +
			`min|max|minimum|maximum|count)\b|^\d\d%$|合计|合計|总计|總計|小计|总分|总和|平均|均值|标准差|中位数|最[大小高低]|(?i:итого)`)
)

func isLabelName(name string) bool { return labelNamePattern.MatchString(name) }

func isExactIdentifierName(name string) bool { return exactIdentifierNamePattern.MatchString(name) }

func isIdentifierName(name string) bool {
	return isExactIdentifierName(name) || identifierSuffixPattern.MatchString(name)
}

// isExportKeyName reports whether name is that of a column that precedes the weights in an exported table.
func isExportKeyName(name string) bool {
	return name == "run" || name == "unit" || strings.EqualFold(name, "index")
}
