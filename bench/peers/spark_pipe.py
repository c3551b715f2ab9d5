"""Tags the lines of a file through Spark in local mode, and prints them in order."""
import os
import sys

from pyspark import SparkContext

spark = SparkContext("local[2]")
lines = spark.textFile(sys.argv[1], 8)
for line in lines.pipe("hmmtag tag --from lines --workers 1", {"PATH": os.environ["PATH"]}, checkCode=True).collect():
    print(line)
