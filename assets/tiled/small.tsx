<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="small" tilewidth="52" tileheight="70" tilecount="32" columns="4">
 <tileoffset x="-4" y="22" />
 <image source="small.png" width="208" height="560" />
 <tile id="24">
  <animation>
   <frame tileid="24" duration="2300" />
   <frame tileid="28" duration="2300" />
  </animation>
 </tile>
 <tile id="25">
  <animation>
   <frame tileid="25" duration="1700" />
   <frame tileid="29" duration="1700" />
  </animation>
 </tile>
 <tile id="26">
  <animation>
   <frame tileid="26" duration="640" />
   <frame tileid="30" duration="640" />
  </animation>
 </tile>
</tileset>
