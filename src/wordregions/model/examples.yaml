# Words that make a sentence lean on its context: `anywhere` in it, or only as its `first` word.
en:
  anywhere: he she him her his they them this these those such latter former aforesaid above thereof therein thereto
    therefore however thus hence also moreover furthermore nevertheless
  first: it its their that and but or nor so yet then here second third finally accordingly instead another both other
de:
  anywhere: er ihn ihm ihnen dieser diese dieses diesen diesem jener jene jenes jenen solche solcher solchen solches
    derselbe dieselbe dasselbe derselben desselben letztere letzterer dabei dazu daher deshalb darauf jedoch also
  first: sie es ihr ihre sein seine und aber oder denn doch so dann da dort hier auch nun dies
nl:
  anywhere: hij hem hen deze dit zulke daarom echter dus
  first: zij ze haar hun dat die en maar of want toen dan ook
sv:
  anywhere: han hon honom henne dem denna detta dessa sådan sådana därför dock
  first: de hans hennes deras och men eller så då där också
"no":
  anywhere: han hun ham henne dem denne dette disse slik slike derfor imidlertid
  first: de hans hennes deres og men eller så da der også
fr:
  anywhere: lui eux celui celle ceux celles cela ceci cet cette ces donc cependant toutefois
  first: il elle ils elles ce son sa ses leur leurs et mais ou or car puis alors ainsi
es:
  anywhere: él ella ellos ellas este esta estos estas ese esa esos esas esto eso dicho dicha
  first: su sus y pero o pues entonces así también además luego
it:
  anywhere: lui lei loro egli essa esso questo questa questi queste quello quella ciò quindi tuttavia
  first: e ma o poi allora così anche inoltre
ru:
  anywhere: он она оно они его ее её их ему ей им этот эта эти этого этой этих этом такой такие однако поэтому
  first: это и а но или тогда потом затем также так там
