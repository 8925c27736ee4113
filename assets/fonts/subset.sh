#!/usr/bin/env bash
# Rebuilds the embedded font subsets from these Debian packages:
# fonts-inter fonts-noto-core fonts-noto-cjk python3-fonttools
#
# The Chinese subset is all of GB 2312 and does not depend on the translations. If a test reports a missing glyph, reword the
# text, or add the character to extra_chinese and run this script.
set -euo pipefail
cd "$(dirname "$0")"
fonts=/usr/share/fonts
subset() { /usr/bin/python3 -m fontTools.subset --no-hinting --notdef-outline --name-IDs='*' "$@"; }

european=20-17F,218-21B,2C6-2DD,370-3FF,400-45F,1E9E,2000-209F,20AC,2100-214F,2190-21FF,2200-22FF,25A0-25CF,2713,2717
vietnamese_and_pinyin=1A0-1A1,1AF-1B0,1CD-1DC,1EA0-1EF9
scripts=2B0-2B8,2E1-2E3,1D2C-1D6A,1D9C,1DA0,1DBB,1DBF,2C7C # subscript and superscript letters
marks=300-30C,323,332,226-233,1E20-1E21,1E84-1E91 # combining, and precomposed with the letters of formulas
# With the ccmp feature, the shaper loses the kerning of a and e.
for weight in Regular Medium SemiBold; do
  subset "$fonts/opentype/inter/Inter-$weight.otf" --unicodes=$european,$vietnamese_and_pinyin,$scripts,$marks \
    --layout-features=kern,tnum --output-file="Inter-$weight.otf"
done

# Inter lacks the capital and Greek ones, such as the T of a transpose.
subset "$fonts/truetype/noto/NotoSans-Regular.ttf" --unicodes=$scripts --layout-features= --output-file=NotoSansScripts.ttf

subset "$fonts/truetype/noto/NotoSansMath-Regular.ttf" --unicodes=2016,20D7,2100-214F,2190-21FF,2200-22FF,2308-230B,27E8-27E9 \
  --layout-features= --drop-tables+=MATH --output-file=NotoSansMath.ttf

extra_chinese=①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳
gb2312=$(/usr/bin/python3 -c '
print("".join(bytes([a, b]).decode("gb2312", "ignore") for a in [0xA1, 0xA3, *range(0xB0, 0xF8)] for b in range(0xA1, 0xFF)))')
cjk=("$fonts/opentype/noto/NotoSansCJK-Regular.ttc" --font-number=2 --layout-features=)
subset "${cjk[@]}" --text="$gb2312$extra_chinese" --output-file=NotoSansSC.otf

# Not embedded: the tests use it as an installed font.
subset "${cjk[@]}" --text=いぬねこ고양이토끼貓雞喆 --output-file=../../render/systemfonts/testdata/NotoSansCJK-labels.otf
