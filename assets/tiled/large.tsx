<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="large" tilewidth="90" tileheight="182" tilecount="24" columns="4">
 <tileoffset x="-24" y="66" />
 <image source="large.png" width="360" height="1092" />
 <tile id="16">
  <animation>
   <frame tileid="16" duration="120" />
   <frame tileid="17" duration="120" />
   <frame tileid="18" duration="120" />
   <frame tileid="19" duration="120" />
   <frame tileid="20" duration="120" />
   <frame tileid="21" duration="120" />
  </animation>
 </tile>
</tileset>
