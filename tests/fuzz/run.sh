#!/usr/bin/env bash
# tests/fuzz/run.sh [SECONDS]: builds the readers with libFuzzer and the sanitizers, and fuzzes them.
# The corpus, and any input that fails, are kept in build/fuzz.
set -euo pipefail
cd "$(dirname "$0")/../.."
cache=$(bash web/tools/setup.sh)
out=build/fuzz
mkdir -p $out/corpus $out/objects

flags=(-std=c++20 -O1 -gline-tables-only '-fsanitize=fuzzer,address,undefined' -fno-sanitize-recover=all)
for source in tests/fuzz/read_fuzzer.cpp src/base/{diagnostic,error,text_format}.cpp src/data/read/*.cpp \
  src/data/{cells,column_conversion,column_match,columns,dictionary,read,source,summary,table_kind,write}.cpp; do
  CCACHE_DIR="$cache/objects" "$cache/tools/bin/ccache" "$cache/emsdk/bin/clang++" "${flags[@]}" -c "$source" \
    -D_GLIBCXX_ASSERTIONS -DFMT_HEADER_ONLY -Isrc -isystem "$cache/tools/include" \
    -o "$out/objects/$(basename "$source" .cpp).o"
done
"$cache/emsdk/bin/clang++" "${flags[@]}" $out/objects/*.o -o $out/read_fuzzer

# An input's first byte chooses the options, and a space leaves them all to be guessed.
seed() { printf ' %b' "$2" >"$out/corpus/$1"; }
seed csv 'Title\n\nid,when,x,class\n1,2024-03-01,"1,234.5",Yes\n2,1 Mar 2024,?,"a ""b""\nc"\n3,,5%,yes\n'
seed semicolons 'a;b;c;\r\n28,7;007;=1;\r\n-1,5;012;NA;\r\n'
seed c45 '|note\n41,F,sick.|37\n23,M,well.\n'
seed spaces "$(for i in $(seq 14); do printf '%s  %s.5 %s\\n' $((i % 2)) "$i" $((i % 3)); done)"
seed notes "x,y,k\ncm,kg,-\n$(for i in $(seq 10); do printf '%s,%s.5,a\\n' $((i % 3)) "$i"; done)"
seed arff '%c\n@relation r\n@attribute "a b" real\n@attribute k {x,"y\\n"}\n@attribute s string\n@attribute d date\n@data\n1,x,s,?\n{0 2,1 x},{1}\n'
for file in tests/fixtures/data/cases/*.{csv,tab,tsv}; do
  { printf ' ' && head -n 16 "$file"; } >"$out/corpus/$(basename "$file")"
done
# Octal 022, 024 and 025 choose transposing, ordinal columns and multi-select columns.
for option in 022 024 025; do
  printf '%b' "\\0$option" 'a,b,c\n"x;y",1 - Agree,\nx,under 3,1\ny;z,Never,\n' >"$out/corpus/option-$option"
done

$out/read_fuzzer $out/corpus -max_total_time="${1:-600}" -max_len=2048 -timeout=20 -artifact_prefix=$out/ -print_final_stats=1
