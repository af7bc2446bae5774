import os
import sys
from urllib.parse import urlencode
from urllib.request import Request, urlopen

query = urlencode({"city": sys.argv[1]})
key = os.environ["SKYWARD_API_KEY"]
request = Request(f"https://api.skyward.test/v1?{query}", headers={"Key": key})
print(urlopen(request).read().decode())
